// The last two steps for records with parts: maps the messages, and writes each record with the
// results in their place.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/key_cache.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/format/results.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

/// It belongs to one decoder.
class FieldRewriter {
 public:
  /// With `trims`, the blanks around a part are copied, and the cipher does not see them. With
  /// `keys`, each part brings its own, and the batch's only stands for them.
  FieldRewriter(bool trims, const std::shared_ptr<const KeyTemplate>& keys, const Kernels& kernels)
      : trims_(trims), kernels_(&kernels) {
    if (keys) key_cache_.emplace(keys);
  }

  /// Gives the batch's results, each with one byte after it. It needs a key only if it has
  /// messages.
  std::string_view map(Batch& batch, CipherState& state);
  /// After `map`: writes each record around its results.
  void write(Batch& batch, const Label& label, KeyMismatchCheck& check, Results& results);

 private:
  void map_one(Message& message, const Transform* transform, bool ascii, CipherState& state);
  std::string why_bad(const Batch& batch, std::size_t field);
  void tell_of_key(std::string_view key, Label label, std::uint64_t line, Results& results);
  void mark_ends(const Batch& batch);
  /// Appends the records from `i` on whose results are all plain, up to `end`. Returns how many.
  std::size_t copy_plain(const Batch& batch, std::size_t i, std::size_t end, Buffer& out) const;
  /// Appends record `i` as it is to be, unless it turns out bad. Then it is rejected.
  bool rewrite(Batch& batch, std::size_t i, Buffer& out, Results& results);

  bool trims_;
  const Kernels* kernels_;
  std::optional<KeyCache> key_cache_;
  bool has_odd_key_ = false;         ///< One of the batch's has brought a remark.
  Buffer mapped_;                    ///< The batch's results, each with one byte after it,
  std::vector<std::size_t> starts_;  ///< and where each starts, and a next one would.
};

}  // namespace untwist
