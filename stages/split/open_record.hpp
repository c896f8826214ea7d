// Accumulates a multi-line record until the framer has seen its last line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "stages/split/batch.hpp"

namespace untwist {

/// The lines are copied only if the record continues beyond the current `LineRange`.
class OpenRecord {
 public:
  bool empty() const { return size() == 0; }
  /// The size in bytes, including all line endings.
  std::size_t size() const { return copied_lines_.size() + current_lines_.size(); }
  std::uint64_t first_line() const { return first_line_; }

  /// Whether `Framer::split` may be used for the next block, of `block` bytes. It may not if the
  /// record is too long to be worth copying for every block, or if the record could exceed the
  /// limit of `most` bytes, which has to be checked as the lines are added.
  bool allows_split(std::size_t block, std::uint64_t most) const {
    return size() <= block && size() + block <= most;
  }

  /// Appends `lines`, which must directly follow those already added.
  void add(const Lines& lines) {
    if (empty()) first_line_ = lines.first_number;
    current_lines_ = {current_lines_.empty() ? lines.text().begin() : current_lines_.begin(),
                      lines.text().end()};
  }

  /// Adds the text to `batch` as both a record and its message, and leaves this object empty.
  void close(Batch& batch) {
    std::string_view text = std::exchange(current_lines_, {});
    if (!copied_lines_.empty()) {
      copied_lines_.append(text);
      joined_ = std::exchange(copied_lines_, {});
      text = joined_.view();
      batch.ascii = false;
    }
    text.remove_suffix(1);
    batch.add({text, first_line_}, {text});
  }

  void forget() {
    copied_lines_.resize(0);
    current_lines_ = {};
  }

  /// See `Framer::keep_unfinished`.
  void keep_unfinished() {
    if (!current_lines_.empty()) copied_lines_.append(std::exchange(current_lines_, {}));
    joined_ = {};
  }

  /// May be called only between line ranges, that is, after `keep_unfinished`.
  OpenRecord copy() const {
    OpenRecord other;
    other.first_line_ = first_line_;
    if (!empty()) other.copied_lines_.append(copied_lines_.view());
    return other;
  }

 private:
  std::uint64_t first_line_ = 0;
  Buffer copied_lines_;             ///< A copy of the lines from earlier line ranges.
  std::string_view current_lines_;  ///< The lines from the current line range.
  /// Owns the last record that was joined from `copied_lines_` and `current_lines_`, while a batch
  /// refers to it.
  Buffer joined_;
};

}  // namespace untwist
