// The `twist` contest format: lines of `KEY MESSAGE`, terminated by the line `0`.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/ciphers/twist.hpp"
#include "core/modular.hpp"
#include "core/text/text.hpp"
#include "stages/split/contest/contest_format.hpp"

namespace untwist {
namespace {

using twist::kStatementKey;
using twist::kStatementLength;

constexpr bool is_separator(char c) { return c == ',' || c == ';'; }

/// Accepts a trailing separator, because a spreadsheet saves the last row with an empty second
/// cell.
bool is_zero(std::string_view text) { return text == "0" || text == "0," || text == "0;"; }

/// The first byte rules out nearly every line. It is safe to read for an empty line too, where it
/// is the LF. It must be inlined, because `tally` calls it for every line.
[[gnu::always_inline]] inline bool is_end(std::string_view line) {
  return *line.data() <= '0' && is_zero(trim(line));
}

std::string_view key_field(std::string_view text) {
  return {text.begin(),
          std::ranges::find_if(text, [](char c) { return is_blank(c) || is_separator(c); })};
}

/// The fast path for a line in the problem statement's own format: up to seven digits, one
/// separator character, and the message with no blanks around it. It does not branch on the key's
/// length.
bool parse_fast(std::string_view line, Message& message) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, line.data(), sizeof word);
  word ^= kEach * '0';
  // Each digit is now a byte below 10. Only such a byte has a zero high nibble both before and
  // after 6 is added.
  const int digits =
      std::countr_zero(((word | (word + kEach * 6)) & kEach * 0xF0) | 1ULL << 63) / 8;
  const char separator = *(line.data() + digits);
  if (digits == 0 || !(is_blank(separator) || is_separator(separator))) return false;

  // Pad with leading zeros, then combine the digits into groups of two, four and eight.
  word <<= 64 - 8 * digits;
  word = (word * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
  word = (word * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
  const char* start = line.data() + digits + 1;
  message.key = word * (1 + (10000ULL << 32)) >> 32;
  message.text = {start, line.data() + line.size()};
  return *start > ',' && *start != ';' && line.back() > ' ' && message.key != 0;
}

/// The slow path. It is not inlined, so that it adds no register pressure to the fast path's loop.
[[gnu::noinline]] bool parse_general(std::string_view line, Message& message) {
  const std::string_view text = trim(line);
  const std::string_view field = key_field(text);
  std::string_view rest = trim_front(text.substr(field.size()));
  if (!rest.empty() && is_separator(rest[0])) rest = trim_front(rest.substr(1));
  const std::uint64_t key = parse_unsigned(field).value_or(0);
  message = {rest, key <= twist::kMaxKey ? key : 0};
  return message.key != 0 && !rest.empty();
}

/// Returns whether the line has a key and a message. `message.key` is 0 if there is no valid key.
bool parse(std::string_view line, Message& message) {
  if (parse_fast(line, message)) [[likely]]
    return true;
  return parse_general(line, message);
}

constexpr AsciiSet kStatementSymbols([](char c) { return is_lower(c) || c == '_' || c == '.'; });

bool suits_twist(const Message& record, const Kernels& kernels) {
  return record.key <= kStatementKey && record.text.size() <= kStatementLength &&
         kernels.span(kStatementSymbols, record.text) == record.text.size();
}

/// Returns the error message for a record that is decodable but violates the problem statement.
std::string twist_violation(const Message& record) {
  if (record.key > kStatementKey) {
    return fmt::format("the key {} is over the contest's limit of {}", record.key, kStatementKey);
  }
  if (record.text.size() > kStatementLength) {
    return fmt::format("the message has {} characters, over the contest's limit of {}",
                       record.text.size(), kStatementLength);
  }
  return "the message has a capital letter, which the contest does not allow";
}

std::string why_unacceptable(std::string_view line) {
  Message message;
  parse_general(line, message);
  if (message.key == 0) {
    return fmt::format(
        "the line starts with {}, not with a key from 1 to {}; for messages without keys, give "
        "{}",
        excerpt(key_field(trim(line))), twist::kMaxKey, parameter::key.ref());
  }
  if (message.text.empty()) return "the key has no message after it";
  const bool decodable =
      twist::is_message(message.text) && inverse(message.key, message.text.size());
  return decodable ? twist_violation(message) : twist::why_bad(message.key, message.text);
}

const Key& keys_of_records() {
  static const Key key{.transform = twist::twist_transform(0, Direction::decode),
                       .spell_number = [](std::uint64_t number) { return std::to_string(number); }};
  return key;
}

class TwistFramer final : public Framer {
 public:
  explicit TwistFramer(const ContestOptions& options)
      : strict_(options.strict), concatenated_(options.concatenated), kernels_(options.kernels) {}

  void finish(std::uint64_t last_line, Batch& batch) override {
    if (!strict_ || !end_due_) return;
    batch.report({Severity::input_error, last_line,
                  "the contest input does not end with a line that holds only 0"});
  }

  /// Counts the terminator lines that would stop the decoding.
  std::uint64_t tally(const LineRange& range) const override {
    const auto& lines = std::get<Lines>(range);
    if (concatenated_) return 0;
    std::uint64_t ends = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) ends += is_end(lines[i]) ? 1 : 0;
    return ends;
  }

  std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t tally) override {
    const auto& lines = std::get<Lines>(range);
    if (state_ != InputState::reading || tally > 0) return nullptr;
    auto before = std::make_unique<TwistFramer>(*this);
    std::size_t last = lines.size();
    while (last > 0 && is_blank(lines[last - 1])) --last;
    if (last > 0) end_due_ = !is_end(lines[last - 1]);
    return before;
  }

  InputState state() const override { return state_; }

 private:
  std::size_t take(const Lines& lines, Batch& batch) override {
    batch.key = &keys_of_records();
    if (state_ == InputState::trailing_text) return lines.size();
    const auto is_record = [](std::size_t, std::string_view line, Message& message) {
      return parse(line, message);
    };
    const auto is_allowed = [this](std::size_t, std::string_view line, Message& message) {
      return parse(line, message) && suits_twist(message, *kernels_);
    };
    std::size_t run = 0;
    if (state_ == InputState::reading)
      run = strict_ ? batch.add_run(lines, is_allowed) : batch.add_run(lines, is_record);
    end_due_ |= run > 0;
    if (run == 0) take_other({lines[0], lines.number(0)}, batch);
    return std::max<std::size_t>(run, 1);
  }

  /// Handles a line that is not an acceptable record, or that follows the end of the contest input.
  void take_other(Record line, Batch& batch) {
    if (is_blank(line.text)) return;
    if (state_ == InputState::ended) {
      state_ = InputState::trailing_text;
      return batch.report(text_after_end(line.line));
    }
    end_due_ = !is_end(line.text);
    if (end_due_)
      return batch.reject({line.text}, line.line, [&] { return why_unacceptable(line.text); });
    if (!concatenated_) state_ = InputState::ended;
  }

  bool strict_;
  bool concatenated_;
  const Kernels* kernels_;
  InputState state_ = InputState::reading;
  bool end_due_ = false;  ///< Whether a record has been read since the last terminator line `0`.
};

class TwistWriter final : public CorpusWriter {
 public:
  void add(std::string_view plaintext, Random& random, Buffer& out) override {
    const std::uint64_t key = twist::random_key(plaintext.size(), random);
    const fmt::format_int digits(key);
    out.append({digits.data(), digits.size()});
    out.append(" ");
    add_line({plaintext, key}, *encryption_, out);
  }

 private:
  std::shared_ptr<const Transform> encryption_ = twist::twist_transform(0, Direction::encode);
};

}  // namespace

constinit const ContestFormat twist_format{
    .cipher = &twist::cipher,
    .framer = [](const ContestOptions& options) -> std::unique_ptr<Framer> {
      return std::make_unique<TwistFramer>(options);
    },
    .writer = [](const KeyOptions&, Random&) -> std::unique_ptr<CorpusWriter> {
      return std::make_unique<TwistWriter>();
    },
    // With any other options, the result depends on the position of the terminator line `0`.
    .has_fragments =
        [](const ContestOptions& options) { return options.concatenated && !options.strict; },
    .append_record =
        [](std::string_view key, std::string_view ciphertext, Random&, Buffer& out) {
          for (const std::string_view piece : {key, std::string_view(" "), ciphertext})
            out.append(piece);
        },
    .last_line = "0",
};

}  // namespace untwist
