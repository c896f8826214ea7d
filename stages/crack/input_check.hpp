// The part of the check for key changes that has state, and so sees its input in order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/crack/key_checker.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// A line of the plaintext, or a piece of a long one. `ciphertext` is empty unless its bytes
/// correspond to those of `plaintext`.
struct Piece {
  std::uint64_t line;
  std::string plaintext;
  std::string ciphertext;
};

/// Appends the pieces of one message from about `begin` up to about `end`, in whole words.
/// `keeps_lines` says whether its lines are those of the input.
void add_pieces(std::string_view plaintext, std::string_view ciphertext, std::uint64_t line,
                bool keeps_lines, std::size_t begin, std::size_t end, std::vector<Piece>& pieces);

/// Any thread may use `checker`, `has_reported` and `check`. The other functions must be called
/// from `Results::ordered_work`.
class InputCheck {
 public:
  InputCheck(const Solution& solution, std::span<const LanguageModel* const> models,
             const Kernels& kernels)
      : checker(solution, models, kernels) {}

  const KeyChecker checker;
  std::atomic<bool> has_reported = false;

  /// Returns a diagnostic if the key is doubtful for consecutive `pieces`.
  std::optional<InputDiagnostic> check(std::span<const Piece> pieces,
                                       bool ends_input = false) const;

  /// Reports `doubt` if it is the first.
  void report(const std::optional<InputDiagnostic>& doubt, Results& results);

  /// Screens the next piece of the input, and checks the last few if they are suspicious.
  void add(Piece piece, Results& results);

  /// Skips `size` bytes that were screened elsewhere, and that end in `last`.
  void skip(std::size_t size, std::vector<Piece> last);

  /// Checks the last pieces, since a signature or a change of key there may be short.
  void finish(Results& results);

 private:
  bool is_past_sample() const { return size_ > checker.checked_size(); }

  std::size_t size_ = 0;  ///< The plaintext so far, without its line endings.
  std::vector<Piece> recent_;
};

}  // namespace untwist
