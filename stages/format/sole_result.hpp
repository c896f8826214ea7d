// Omits the line feed after a binary result if it is the input's only result. For example, one line
// of base64 that encodes a gzip file then decodes to exactly that file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/text/text.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// The first result is written at once, and its line feed follows only when another result does.
/// Empty lines at the end of the input do not count as results.
class SoleResult {
 public:
  explicit SoleResult(bool is_on) : phase_(is_on ? Phase::before_first : Phase::settled) {}

  /// Until this is true, `take` must see every record.
  bool is_settled() const { return phase_ == Phase::settled; }

  /// Returns true if it has handled the record. `result` is unset for a bad record.
  bool take(const Record& record, std::optional<std::string_view> result, Results& results) {
    constexpr std::size_t kMaxEmptyLines = 1000;
    if (phase_ == Phase::before_first && results.is_unprefixed() && result && !is_text(*result)) {
      results.add(*result, record.line, LineEnding::never);
      pending_line_feeds_ = result->ends_with('\n') ? 0 : 1;
      next_line_ = record.line + 1 - pending_line_feeds_;
      phase_ = Phase::after_first;
      return true;
    }
    if (phase_ == Phase::after_first && result == "" && record.text.empty() &&
        pending_line_feeds_ < kMaxEmptyLines) {
      ++pending_line_feeds_;
      ++results.records;
      return true;
    }
    for (; pending_line_feeds_ > 0; --pending_line_feeds_) results.add_line_ending(next_line_++);
    phase_ = Phase::settled;
    return false;
  }

 private:
  enum class Phase : std::uint8_t { before_first, after_first, settled };

  Phase phase_;
  std::size_t pending_line_feeds_ = 0;  ///< The number of LFs to write if another result follows.
  std::uint64_t next_line_ = 0;         ///< The line that the first of them ends.
};

}  // namespace untwist
