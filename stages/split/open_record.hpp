// A record of several lines, while a framer waits for its last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "stages/split/batch.hpp"

namespace untwist {

/// Its lines are copied only if they outlast their passage.
class OpenRecord {
 public:
  bool empty() const { return size() == 0; }
  /// With all its line ends.
  std::size_t size() const { return kept_.size() + seen_.size(); }
  std::uint64_t first_line() const { return first_line_; }

  /// Whether a framer may split at the next block. A long record is not worth copying for every
  /// block, and one near the limit has to be measured.
  bool allows_split(std::size_t block, std::uint64_t most) const {
    return size() <= block && size() + block <= most;
  }

  /// `lines` follow on from any that it has.
  void add(const Lines& lines) {
    if (empty()) first_line_ = lines.first_number;
    seen_ = {seen_.empty() ? lines.text().begin() : seen_.begin(), lines.text().end()};
  }

  /// Gives it to `batch`, as a record and its message, and is empty again.
  void close(Batch& batch) {
    std::string_view text = std::exchange(seen_, {});
    if (!kept_.empty()) {
      kept_.append(text);
      joined_ = std::exchange(kept_, {});
      text = joined_.view();
      batch.ascii = false;
    }
    text.remove_suffix(1);
    batch.add({text, first_line_}, {text});
  }

  void forget() {
    kept_.resize(0);
    seen_ = {};
  }

  /// See `Framer::keep_unfinished`.
  void keep_unfinished() {
    if (!seen_.empty()) kept_.append(std::exchange(seen_, {}));
    joined_ = {};
  }

  /// Between passages.
  OpenRecord copy() const {
    OpenRecord other;
    other.first_line_ = first_line_;
    if (!empty()) other.kept_.append(kept_.view());
    return other;
  }

 private:
  std::uint64_t first_line_ = 0;
  Buffer kept_;            ///< Its lines from earlier passages,
  std::string_view seen_;  ///< and those from this one.
  Buffer joined_;          ///< The last record with both kinds of lines, while a batch has it.
};

}  // namespace untwist
