// A few records on their way through the four steps: framer, selector, transform and formatter.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/recipe/key.hpp"
#include "stages/diagnostic.hpp"
#include "stages/select/selected_fields.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

class FieldSelector;

struct Record {
  std::string_view text;  ///< As in the input, less the last byte of its last line end.
  std::uint64_t line;
};

/// A run of records under one `Key`, and then any notes, or one bad record. Either closes the
/// batch, which is how everything stays in order.
class Batch {
 public:
  Batch() {}

  const Key* key = nullptr;  ///< The key that a contest input has given.
  bool ends_key = false;     ///< No later record has this key.
  std::vector<InputDiagnostic> diagnostics;
  std::optional<InputDiagnostic> fault;  ///< Why `bad_record` is bad, if there is one.
  std::string bad_record;
  bool wants_causes = true;  ///< As `Results` has it.
  bool ascii = false;        ///< A promise that no message has a byte over 0x7F.
  const FieldSelector* field_selector = nullptr;  ///< Set if one has filled `fields`.
  SelectedFields fields;

  /// Whether it can take what another line may give.
  bool is_open() const { return size_ < limit_ && !closed_; }
  /// Limits the batch to one record, or lifts that limit.
  void set_single(bool is_single) { limit_ = is_single ? 1 : kCapacity; }
  void close() { closed_ = true; }

  void add(Record record, Message message) {
    records_[size_] = record;
    messages_[size_++] = message;
  }

  /// Adds the records of `Step` lines each that `lines` starts with, for as long as there is room
  /// and `parse(i, line, message)` accepts the one at line `i`. Its message is at first that whole
  /// line. Returns how many lines that is. Nearly all records come this way, so the loop is a
  /// function of its own with all else inlined, and its counts stay in registers.
  template <std::size_t Step = 1, typename Parse>
  [[gnu::flatten, gnu::noinline]] std::size_t add_run(const Lines lines, Parse parse) {
    const std::size_t most = std::min(lines.size() / Step, limit_ - size_);
    Record* records = records_.data() + size_;
    Message* messages = messages_.data() + size_;
    std::size_t count = 0;
    for (; count < most; ++count) {
      const std::string_view line = lines[Step * count];
      records[count] = {line, lines.number(Step * count)};
      messages[count] = {line};
      if (!parse(Step * count, line, messages[count])) [[unlikely]]
        break;
    }
    size_ += count;
    return Step * count;
  }

  void report(InputDiagnostic diagnostic) {
    diagnostics.push_back(std::move(diagnostic));
    close();
  }

  /// `record` is its lines. `cause` gives the words, which cost far more than a good record does.
  template <std::invocable Cause>
  void reject(std::initializer_list<std::string_view> record, std::uint64_t line, Cause cause) {
    fault = InputDiagnostic{Severity::record_error, line, wants_causes ? cause() : std::string()};
    bad_record.clear();
    for (const std::string_view text : record) bad_record.append(text).push_back('\n');
    bad_record.pop_back();
    close();
  }

  std::span<const Record> records() const { return {records_.data(), size_}; }
  /// A selector's own framer gives records that lie one after another in memory, unless it has had
  /// to put the first together elsewhere. This is the end of such a run that record `i` is in.
  std::size_t end_of_run(std::size_t i) const {
    const bool apart =
        i + 1 < size_ && with_end(records_[i].text).end() != records_[i + 1].text.begin();
    return apart ? i + 1 : size_;
  }
  /// Of some records of one run, with their line ends.
  std::string_view text_of(std::size_t first, std::size_t end) const {
    return {records_[first].text.begin(), with_end(records_[end - 1].text).end()};
  }

  /// One for each record, or else those of the parts.
  std::span<Message> messages() {
    return field_selector != nullptr ? std::span(fields.messages)
                                     : std::span(messages_.data(), size_);
  }
  std::span<Message> messages_of(std::size_t record) {
    if (field_selector == nullptr) return {&messages_[record], 1};
    return messages().subspan(fields.first(record),
                              fields.first(record + 1) - fields.first(record));
  }

  /// Readies it for the next records, under the same key.
  void clear() {
    size_ = 0;
    closed_ = ends_key = false;
    diagnostics.clear();
    fault.reset();
  }

 private:
  /// Enough to hide the cost of the virtual calls, and few enough to stay in the nearest cache.
  static constexpr std::size_t kCapacity = 128;

  std::size_t size_ = 0;
  std::size_t limit_ = kCapacity;
  bool closed_ = false;
  // A union leaves its member unset. To clear these would cost more than a line or a small file
  // does.
  union {
    std::array<Record, kCapacity> records_;
  };
  union {
    std::array<Message, kCapacity> messages_;
  };
};

}  // namespace untwist
