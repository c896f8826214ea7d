// Finds the key of a ciphertext and, if necessary, its cipher, its layers and its language.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/crack/search_plan.hpp"

namespace untwist {

/// How much of its input a text is.
enum class Extent : std::uint8_t {
  whole,
  truncated,   ///< The input is longer, and no more of it is available.
  extendable,  ///< The input is longer, and the caller can try again with more of it.
};

/// Any number of threads may use a `Cracker` at once.
class Cracker {
 public:
  /// `names` is "auto" or a comma-separated list of ciphers. Throws `Failure` if the options do not
  /// apply to those ciphers. The first of `models` is the likeliest language. The models must
  /// outlive this object.
  Cracker(std::string_view names, const SearchOptions& options,
          std::vector<const LanguageModel*> models, const Kernels& kernels = best_kernels())
      : models_(std::move(models)), plan_(names, options, models_, kernels) {}

  /// Returns the best solutions for `text`, whose lines are separated by LF. There are none if no
  /// key gives the cribs, or if the text is extendable and the fast searches do not settle it.
  /// Throws `Stopped` if `executor` requests a stop.
  std::vector<Solution> crack(std::string_view text, const Executor& executor = {},
                              Extent extent = Extent::whole) const;

  /// Whether `crack_binary` can find anything.
  bool takes_bytes() const { return plan_.takes_bytes(); }
  /// Like `crack`, for the exact bytes at the start of an input. There are no solutions unless the
  /// best one starts with a cipher whose ciphertext is binary.
  std::vector<Solution> crack_binary(std::string_view bytes, const Executor& executor,
                                     Extent extent) const;

  std::span<const LanguageModel* const> models() const { return models_; }

 private:
  std::vector<Solution> search_from(const Node& root, const Executor& executor,
                                    bool is_extendable) const;

  std::vector<const LanguageModel*> models_;
  SearchPlan plan_;
};

}  // namespace untwist
