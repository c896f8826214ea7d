// The part of the check for key changes that has state, and so sees its input in order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/crack/block_screen.hpp"
#include "core/crack/key_checker.hpp"
#include "core/text/buffer.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// Consecutive pieces of the plaintext, each followed by a line ending. A piece is a line, or a
/// part of a long one.
struct Excerpt {
  struct Piece {
    std::uint64_t line;  ///< The line of the input that it is in.
    bool is_whole_line;
  };

  std::string plaintext;
  /// The ciphertext of each piece if their bytes correspond, and otherwise its plaintext again.
  std::string ciphertext;
  std::vector<Piece> pieces;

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
      : checker_(solution, models), kernels_(&kernels) {}

  std::atomic<bool> has_reported = false;

  /// Takes the next part of the start of the plaintext. The sample has too few lines for a
  /// `BlockScreen` to learn from.
  void learn(std::string_view plaintext, bool is_last);
  bool has_learned() const { return screen_ != nullptr; }

  /// Returns the passages to check in a block that is not checked in order. See `BlockScreen`.
  std::vector<std::size_t> screen(std::string_view block, std::uint64_t offset) const;

  /// Returns a diagnostic if the key is doubtful for `excerpt`.
  std::optional<InputDiagnostic> check(const Excerpt& excerpt, bool ends_input = false) const;

  /// Reports `doubt` if it is the first.
  void report(const std::optional<InputDiagnostic>& doubt, Results& results);

  /// Takes the next pieces, and checks each suspicious one along with the few before it.
  void add(const Excerpt& next, Results& results);

  /// Skips `size` bytes that were screened elsewhere, and that end in `last`.
  void skip(std::size_t size, Excerpt last);

  /// Checks the last pieces, since a signature or a change of key there may be short.
  void finish(Results& results);

 private:
  bool is_past_sample() const { return size_ > checker_.checked_size(); }
  /// Whether the last piece of `recent_` is worth checking.
  bool ends_suspiciously(std::size_t piece_size) const;

  const KeyChecker checker_;
  const Kernels* kernels_;
  /// The first plaintext is kept until `screen_` has been made from it.
  Buffer start_;
  std::unique_ptr<BlockScreen> screen_;
  std::size_t size_ = 0;  ///< The plaintext so far, without its line endings.
  Excerpt recent_;
};

}  // namespace untwist
