// The part of the check for key changes that sees its text in order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stages/crack/key_change/excerpt.hpp"
#include "stages/crack/key_change/text_kinds.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// Any thread may call the const functions. The others must be called in the order of the input.
class InputCheck {
 public:
  InputCheck(const Solution& solution, std::span<const LanguageModel* const> models,
             const Kernels& kernels);

  const TextKinds& kinds() const { return kinds_; }
  bool has_reported() const { return has_reported_; }
  /// Returns the position of the first letter for which the key is arbitrary, or `npos`.
  std::size_t find_unseen_letter(std::string_view plaintext) const;

  /// Checks each line of a passage.
  void add_passage(const Excerpt& text, Selection::Passage passage, Results& results);
  /// Screens `text` with the kinds from `first_kind` on. What they cannot screen is checked line by
  /// line, and is learned as a new kind.
  void screen_and_add(const Excerpt& text, std::size_t first_kind, Results& results);
  /// Takes a text that is too short to show its kind, such as a few lines of a live input.
  void add_short(const Excerpt& text, Results& results);
  /// Skips `size` bytes that were screened elsewhere. They end in `last`, which is of the kind
  /// `kind`, and becomes the context of the next text.
  void skip_to(std::size_t size, const Excerpt& last, std::size_t kind);
  /// Checks the last lines, since a signature or a change of key there may be short.
  void finish(Results& results);

  /// Reports `warning`, whose line is that of the input, unless one has been reported already.
  void report(const Warning& warning, Results& results);

 private:
  void set_kind(std::size_t kind);
  // These take the text of `recent_` from `begin` up to `end`.
  double suspicion(std::size_t begin, std::size_t end) const;
  void check(std::size_t begin, std::size_t end, bool ends_input, Results& results);

  TextKinds kinds_;
  std::size_t kind_ = 0;  ///< The kind of the last text.
  /// The kind whose checker is used. It is an earlier one until a new kind has its own.
  std::size_t checker_kind_ = 0;
  Buffer short_texts_;  ///< They are collected until they show their kind together.
  std::vector<std::string> unseen_letters_;  ///< In upper and lower case.
  std::atomic<bool> has_reported_ = false;
  /// How much of the sample is still to come, without line endings. The search has checked it.
  std::ptrdiff_t sample_left_;
  Excerpt recent_;            ///< The last passage.
  double run_suspicion_ = 0;  ///< The total for the suspicious lines that end that passage.
  double excess_checks_ = 0;  ///< By how many the checks so far exceed their budget.
};

}  // namespace untwist
