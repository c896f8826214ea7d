// Decides from the first lines of an input in a byte code whether each line is a message, or the
// lines are one message that an encoder has wrapped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/recipe/recipe.hpp"

namespace untwist {

/// A line is *full* if it has one of the widths at which encoders wrap, and does not end in a
/// padded group. The input is wrapped if any of these holds:
/// - its first two lines are full and equally wide;
/// - it is one full line and a shorter one;
/// - it has a full line, and its shorter lines all end a text with a line feed;
/// - its first line is a list of bytes that ends in a separator, as in `0x48, 0x69,`;
/// - it has a block, such as PEM's, perhaps below some lines of prose.
///
/// Blank lines, and the blanks around a line, are ignored.
class WrapDetector {
 public:
  enum class Layout : std::uint8_t { undecided, separate, wrapped };

  /// After this many lines that had to be held back, it decides on what it has seen.
  static constexpr std::size_t kMaxLines = 1000;

  /// `code` is a step that decodes a byte code.
  explicit WrapDetector(Step code) : code_(std::move(code)) {
    if (!code_.cipher->wrapping.is_possible()) layout_ = Layout::separate;
  }

  /// Takes the next line, without its ending. Lines after the decision only affect
  /// `looks_like_records`.
  void add(std::string_view line);

  Layout layout() const { return layout_; }
  /// Returns the layout, given that no more lines will come.
  Layout final_layout() const;
  /// Whether the lines so far give the same output in either layout, so that none has to be held.
  bool is_neutral() const { return layout_ == Layout::undecided && held_lines_ == 0; }
  /// Makes no full line neutral from now on. This is for output that shows where each record ends.
  void hold_full_lines() { holds_full_lines_ = true; }
  /// Whether a message of several lines has ended in a line feed, and so have all others.
  bool has_wrapped_text() const { return looks_like_wrapped_texts() && message_.empty(); }
  /// Whether the layout is `separate` only because of a line that follows some wrapped texts.
  bool is_inconsistent() const { return is_inconsistent_; }
  /// Whether all lines are full and decode to text without a line feed, as records of one size do.
  bool looks_like_records() const { return looks_like_records_; }
  bool is_surely_wrapped() const {
    return final_layout() == Layout::wrapped && !looks_like_records();
  }
  /// Returns the width of the full lines, or nothing if the input is wrapped at any width.
  std::optional<std::size_t> width() const {
    return has_any_width_ ? std::nullopt : std::optional(width_);
  }

  /// Whether a line without blanks around it is full.
  bool is_full(std::string_view line) const;

 private:
  bool looks_like_wrapped_texts() const {
    return width_ > 0 && all_end_lines_ && ended_messages_ > 0;
  }
  bool ends_in_separator(std::string_view line) const;
  bool has_whole_groups(std::string_view text) const;
  std::optional<std::string> decoded(std::string_view text) const;
  void add_prose(bool is_clean);
  void add_data(std::string_view line);

  Step code_;
  Layout layout_ = Layout::undecided;
  std::size_t lines_ = 0;        ///< Blank lines are not counted.
  std::size_t held_lines_ = 0;   ///< The lines from the first that is not neutral.
  std::size_t first_width_ = 0;  ///< The width of the first line if that is full, or else 0.
  std::size_t width_ = 0;        ///< The width of the lines that a message continues from.
  std::size_t widest_ = 0;
  std::string message_;  ///< The full lines since the end of the last message.
  std::size_t ended_messages_ = 0;
  bool all_end_lines_ = true;  ///< Each of those messages was text that ends in a line feed.
  bool looks_like_records_ = true;
  bool is_in_prose_ = false;  ///< The input starts with text that a block may follow.
  bool last_was_clean_ = false;
  bool has_any_width_ = false;
  bool holds_full_lines_ = false;
  bool is_inconsistent_ = false;
};

/// Returns a detector that has seen the lines of `text`, which are separated by LF.
WrapDetector detect_wrapping(const Step& code, std::string_view text);

}  // namespace untwist
