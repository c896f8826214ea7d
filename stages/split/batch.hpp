// A small group of records that passes through the framer, the selector, the recipe and the
// formatter together.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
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
  std::string_view text;  ///< The input text, without the last byte of its final line ending.
  std::uint64_t line;
};

/// Consecutive records that share one `Key`, optionally followed by diagnostics or by one bad
/// record. Adding a diagnostic or a bad record closes the batch, which keeps results and errors in
/// input order.
class Batch {
 public:
  Batch() {}

  const Key* key = nullptr;  ///< The key that was read from a contest input.
  bool ends_key = false;     ///< Whether this is the last batch that uses `key`.
  std::vector<InputDiagnostic> diagnostics;
  std::optional<InputDiagnostic> fault;  ///< The error in `bad_record`. Unset if there is none.
  std::string bad_record;
  bool wants_causes = true;                       ///< See `Results::wants_causes`.
  bool ascii = false;                             ///< If true, no message has a byte over 0x7F.
  const FieldSelector* field_selector = nullptr;  ///< The selector that filled `fields`, if any.
  SelectedFields fields;
  /// Whatever the selector wants to reuse when the batch is filled again.
  std::shared_ptr<void> selector_state;

  /// Whether the batch can accept another record or diagnostic.
  bool is_open() const { return size_ < limit_ && !closed_; }
  /// Limits the batch to one record, or lifts that limit.
  void set_single(bool is_single) { limit_ = is_single ? 1 : kCapacity; }
  void close() { closed_ = true; }

  void add(Record record, Message message) {
    records_[size_] = record;
    messages_[size_++] = message;
  }

  /// Adds records of `Step` lines each from the start of `lines`, until the batch is full or
  /// `parse(i, line, message)` rejects the record at line `i`. On entry to `parse`, `message` is
  /// that whole line. Returns the number of lines consumed. Nearly all records are added here, so
  /// the loop is a separate function with all its callees inlined, which keeps its counters in
  /// registers.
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

  /// Stores a bad record, given as its lines, and closes the batch. `cause` returns the error
  /// message. It is called only if needed, because formatting costs far more than decoding a good
  /// record.
  template <std::invocable Cause>
  void reject(std::initializer_list<std::string_view> record, std::uint64_t line, Cause cause) {
    fault = InputDiagnostic{Severity::record_error, line, wants_causes ? cause() : std::string()};
    bad_record.clear();
    for (const std::string_view text : record) bad_record.append(text).push_back('\n');
    bad_record.pop_back();
    close();
  }

  std::span<const Record> records() const { return {records_.data(), size_}; }
  /// Returns the end index of the run of records, contiguous in memory, that contains record `i`.
  /// The records from a `Selector::framer` are all contiguous, except that the first may have been
  /// assembled in a separate buffer.
  std::size_t end_of_run(std::size_t i) const {
    const bool apart =
        i + 1 < size_ && with_end(records_[i].text).end() != records_[i + 1].text.begin();
    return apart ? i + 1 : size_;
  }
  /// Returns the text of records [`first`, `end`), with their line endings. They must be
  /// contiguous.
  std::string_view text_of(std::size_t first, std::size_t end) const {
    return {records_[first].text.begin(), with_end(records_[end - 1].text).end()};
  }

  /// Returns one message for each record, or one for each field if a field selector has run.
  std::span<Message> messages() {
    return field_selector != nullptr ? std::span(fields.messages)
                                     : std::span(messages_.data(), size_);
  }
  std::span<Message> messages_of(std::size_t record) {
    if (field_selector == nullptr) return {&messages_[record], 1};
    return messages().subspan(fields.first(record),
                              fields.first(record + 1) - fields.first(record));
  }

  /// Empties the batch for the next records. The key is kept.
  void clear() {
    size_ = 0;
    closed_ = ends_key = false;
    diagnostics.clear();
    fault.reset();
  }

 private:
  /// Large enough to amortize the virtual calls, and small enough to stay in the L1 cache.
  static constexpr std::size_t kCapacity = 128;

  std::size_t size_ = 0;
  std::size_t limit_ = kCapacity;
  bool closed_ = false;
  // The unions leave the arrays uninitialized. Initializing them would cost more than decoding a
  // line or a small file.
  union {
    std::array<Record, kCapacity> records_;
  };
  union {
    std::array<Message, kCapacity> messages_;
  };
};

}  // namespace untwist
