// The fields that were selected from a batch's records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/recipe/transform.hpp"
#include "stages/select/match_stats.hpp"

namespace untwist {

/// The location of a message in its record.
struct Field {
  std::string_view place;           ///< The text that the result replaces.
  std::uint32_t selector_data = 0;  ///< It is passed on to `FieldSelector::put`.
  /// Whether even a plain result (see `PlainCharacters`) must go through `FieldSelector::put`.
  bool needs_full_check = false;
  bool allows_escapes = false;  ///< See `PlainCharacters::escapes`.
};

/// A record may have any number of fields, so they are stored separately from the records, in
/// record order.
class SelectedFields {
 public:
  /// Each field takes 80 bytes, so without a limit a long line could use an excessive amount of
  /// memory.
  static constexpr std::size_t kMaxInARecord = 4'000'000;

  struct Fault {
    std::size_t record;
    std::uint64_t line_offset;  ///< The line of the error, relative to the record's first line.
    std::string cause;
  };

  std::vector<Message> messages;
  std::vector<Field> list;  ///< One for each message.
  /// For each message in turn, the text of each key field. A key that the record lacks is empty.
  std::vector<std::string_view> keys;
  std::vector<Fault> faults;  ///< The bad records, which have no fields.
  MatchStats match_stats;

  /// The fields of record `i` have the indices from `first(i)` up to, but excluding,
  /// `first(i + 1)`.
  std::size_t first(std::size_t i) const { return firsts_[i]; }

  // A selector calls the following functions to add the fields, one record at a time.

  void start(std::size_t records, std::size_t key_fields, bool wants_causes) {
    record_keys_.assign(key_count_ = key_fields, {});
    keys.clear();
    kept_.clear();
    messages.clear();
    list.clear();
    faults.clear();
    firsts_.resize(records + 1);
    record_ = record_start_ = 0;
    wants_causes_ = wants_causes;
  }

  /// The index of the record that is being filled.
  std::size_t record() const { return record_; }

  /// An empty field is not added as a message. It is left unchanged, and needs no key.
  void add(Field field, std::string_view message) {
    match_stats.has_field = true;
    if (message.empty() || (list.size() == list.capacity() && has_too_many())) return;
    if (key_count_ > 0) add_keys();

    // Copying a whole struct would cause a store-forwarding stall.
    const auto& [place, selector_data, needs_full_check, allows_escapes] = field;
    Field& added = list.emplace_back();
    added.place = place;
    added.selector_data = selector_data;
    added.needs_full_check = needs_full_check;
    added.allows_escapes = allows_escapes;
    messages.emplace_back().text = message;
  }

  /// Returns a copy of `text` that stays valid as long as the messages do. It is used for unescaped
  /// text, which does not exist in the input.
  std::string_view keep(std::string_view text) {
    return keep(text.size(), [&](char* to) { return to + text.copy(to, text.size()); });
  }
  /// Does the same for up to `most` bytes that `write` puts at an address. It returns their end.
  template <typename Write>
  std::string_view keep(std::size_t most, Write write) {
    constexpr std::size_t kPiece = 16 << 10;
    // Start a new buffer, because growing one would invalidate the views into it.
    if (kept_.empty() || kept_.back().size() + most > kPiece) kept_.emplace_back().room(kPiece);
    Buffer& piece = kept_.back();
    char* const start = piece.room(most);
    const std::string_view text(start, write(start));
    piece.resize(piece.size() + text.size());
    return text;
  }

  /// Sets the text of key field number `index`. It applies to the record's later fields, and the
  /// record's first such key also applies to its earlier fields.
  void set_key(std::size_t index, std::string_view key) {
    const bool is_first = record_keys_[index].data() == nullptr;
    for (std::size_t at = record_start_ * key_count_ + index; is_first && at < keys.size();
         at += key_count_)
      keys[at] = key;
    record_keys_[index] = key;
  }
  /// Calls `set_key` for each of `key_positions` that is `position`. Returns whether there was one.
  bool set_keys_at(std::size_t position, std::span<const std::size_t> key_positions,
                   std::string_view text) {
    if (key_count_ == 0) return false;
    bool is_key = false;
    for (std::size_t index = 0; index < key_count_; ++index) {
      if (key_positions[index] != position) continue;
      set_key(index, text);
      is_key = true;
    }
    return is_key;
  }

  /// Discards the fields and keys of the current record.
  void restart_record() {
    list.resize(record_start_);
    messages.resize(record_start_);
    keys.resize(record_start_ * key_count_);
    forget_keys();
  }

  /// Marks the current record as bad. `cause` returns the error message, and is called only if that
  /// will be shown.
  template <typename Cause>
  void refuse(Cause cause, std::uint64_t line_offset = 0) {
    restart_record();
    faults.push_back({record_, line_offset, wants_causes_ ? cause() : std::string()});
  }

  void end_record() {
    if (has_too_many()) [[unlikely]]
      refuse([] { return "the record has over 4 million fields"; });
    if (key_count_ > 0) forget_keys();
    firsts_[++record_] = record_start_ = messages.size();
  }
  bool is_last_bad() const { return !faults.empty() && faults.back().record + 1 == record_; }

 private:
  void add_keys() {
    for (const std::string_view key : record_keys_) keys.push_back(key);
  }
  void forget_keys() {
    for (std::string_view& key : record_keys_) key = {};
  }
  bool has_too_many() const { return messages.size() - record_start_ > kMaxInARecord; }

  std::vector<std::size_t> firsts_;
  std::size_t record_ = 0;
  std::size_t record_start_ = 0;  ///< The index of the current record's first field.
  std::size_t key_count_ = 0;
  std::vector<Buffer> kept_;
  std::vector<std::string_view> record_keys_;  ///< A null view means that none was seen yet.
  bool wants_causes_ = true;
};

}  // namespace untwist
