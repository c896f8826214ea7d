// The part of the check for key changes that has state, and so sees its input in order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/key_checker.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// Consecutive pieces of the plaintext, each followed by a line ending. A piece is a line, or a
/// part of a long one.
struct Excerpt {
  std::string plaintext;
  /// The ciphertext of each piece if their bytes correspond, and otherwise its plaintext again.
  std::string ciphertext;
  std::vector<std::uint64_t> lines;  ///< The line of the input that each piece is in.

  /// Appends the pieces of one message from about `begin` up to about `end`, in whole words.
  /// `keeps_lines` says whether the message's lines are those of the input.
  void add(std::string_view plain, std::string_view cipher, std::uint64_t line, bool keeps_lines,
           std::size_t begin, std::size_t end);
};

/// `learn` is called before the decoder is split, and `screen` only after its last call. Any thread
/// may use `screen`, `has_learned`, `has_reported` and `check`. The other functions must be called
/// from `Results::ordered_work`.
class InputCheck {
 public:
  InputCheck(const Solution& solution, std::span<const LanguageModel* const> models,
             const Kernels& kernels)
      : checker_(solution, models, kernels) {}

  std::atomic<bool> has_reported = false;

  /// Takes the next part of the start of the plaintext. The pairs of letters in a log's names
  /// recur, but the sample has too few lines to show that.
  void learn(std::string_view plaintext, bool is_last);
  bool has_learned() const { return adapted_.has_value(); }

  /// Calls `KeyChecker::screen` for a block that is not checked in order.
  std::vector<std::size_t> screen(std::string_view block, std::uint64_t offset) const {
    return adapted_->screen(block, offset);
  }

  /// Returns a diagnostic if the key is doubtful for `excerpt`.
  std::optional<InputDiagnostic> check(const Excerpt& excerpt, bool ends_input = false) const;

  /// Reports `doubt` if it is the first.
  void report(const std::optional<InputDiagnostic>& doubt, Results& results);

  /// Screens each of the next pieces, and checks a suspicious one along with the few before it.
  void add(const Excerpt& next, Results& results);

  /// Skips `size` bytes that were screened elsewhere, and that end in `last`.
  void skip(std::size_t size, Excerpt last);

  /// Checks the last pieces, since a signature or a change of key there may be short.
  void finish(Results& results);

 private:
  bool is_past_sample() const { return size_ > checker_.checked_size(); }

  const KeyChecker checker_;
  /// The first plaintext is kept until `adapted_` has been made from it.
  std::string start_;
  std::optional<KeyChecker> adapted_;
  std::size_t size_ = 0;  ///< The plaintext so far, without its line endings.
  Excerpt recent_;
};

}  // namespace untwist
