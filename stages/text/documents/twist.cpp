// The `twist` document: lines of `KEY MESSAGE`, up to a line `0`.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/ciphers/twist.hpp"
#include "core/text.hpp"
#include "stages/text/document.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kStatementKey = 300;
constexpr std::size_t kStatementLength = 70;

constexpr bool is_separator(char c) { return c == ',' || c == ';'; }

/// A spreadsheet saves the last row with an empty second cell.
bool is_end(std::string_view line) {
  if (*line.data() > '0') return false;
  line = trim(line);
  return line == "0" || line == "0," || line == "0;";
}

std::string_view key_field(std::string_view text) {
  return {text.begin(),
          std::ranges::find_if(text, [](char c) { return is_blank(c) || is_separator(c); })};
}

/// Reads a line as the statement writes it, without a branch on the key's length: up to seven
/// digits, one character to part them from the message, and no blanks. Any other gives key 0.
Message parse_tidy(std::string_view line) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, line.data(), sizeof word);
  word ^= kEach * '0';
  // A digit is now below 10, and only such a byte keeps its high half clear when 6 is added.
  const int digits =
      std::countr_zero(((word | (word + kEach * 6)) & kEach * 0xF0) | 1ULL << 63) / 8;
  const char parting = *(line.data() + digits);
  if (digits == 0 || !(is_blank(parting) || is_separator(parting))) return {};

  // With zeros in front, join the digits into pairs, fours and then all eight.
  word <<= 64 - 8 * digits;
  word = (word * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
  word = (word * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
  const std::string_view message(line.data() + digits + 1, line.data() + line.size());
  if (*message.data() <= ',' || *message.data() == ';' || line.back() <= ' ') return {};
  return {message, word * (1 + (10000ULL << 32)) >> 32};
}

/// Gives key 0 if the line does not start with a valid one.
Message parse(std::string_view line) {
  const std::string_view text = trim(line);
  const std::string_view field = key_field(text);
  std::string_view message = trim_front(text.substr(field.size()));
  if (!message.empty() && is_separator(message[0])) message = trim_front(message.substr(1));
  const std::uint64_t key = parse_unsigned(field).value_or(0);
  return {message, key <= twist::kMaxKey ? key : 0};
}

std::optional<std::string> twist_breach(const Message& record) {
  if (record.key > kStatementKey) {
    return fmt::format("the key {} is over the statement's {}", record.key, kStatementKey);
  }
  if (record.text.size() > kStatementLength) {
    return fmt::format("the message has {} characters, over the statement's {}", record.text.size(),
                       kStatementLength);
  }
  if (std::ranges::any_of(record.text, is_upper)) {
    return "the message has a capital letter, which the statement does not allow";
  }
  return std::nullopt;
}

class TwistDocument final : public Decoder {
 public:
  explicit TwistDocument(DocumentOptions options) : options_(std::move(options)) {}

  void decode(const Lines& lines, Results& results) override {
    for (std::size_t i = 0; i < lines.size() && state() != State::overrun; ++i) {
      const std::string_view line = lines[i];
      if (is_blank(line)) continue;
      if (state() == State::ended) return overrun(lines.number(i), results);
      end_due_ = !is_end(line);
      if (end_due_) {
        decode_record(line, lines.number(i), results);
      } else if (!options_.concatenated) {
        set_state(State::ended);
      }
    }
  }

  void finish(std::uint64_t last_line, Results& results) override {
    if (!options_.strict || !end_due_) return;
    results.note({Severity::verdict, last_line, "the document does not end with a line 0"});
  }

  /// The lines that would stop the decoding.
  std::uint64_t tally(const Lines& lines) const override {
    if (options_.concatenated) return 0;
    std::uint64_t ends = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) ends += is_end(lines[i]) ? 1 : 0;
    return ends;
  }

  std::unique_ptr<Decoder> split(const Lines& lines, std::uint64_t tally) override {
    if (state() != State::reading || tally > 0) return nullptr;
    auto before = std::make_unique<TwistDocument>(*this);
    std::size_t last = lines.size();
    while (last > 0 && is_blank(lines[last - 1])) --last;
    if (last > 0) end_due_ = !is_end(lines[last - 1]);
    return before;
  }

 private:
  void decode_record(std::string_view line, std::uint64_t number, Results& results) const {
    Message record = parse_tidy(line);
    if (record.key == 0) record = parse(line);
    const auto reject = [&](std::string cause) { results.reject(line, number, std::move(cause)); };
    if (record.key == 0) {
      return reject(
          fmt::format("the line starts with {}, not with a key from 1 to {}; for "
                      "messages without keys, give --key",
                      excerpt(key_field(trim(line))), twist::kMaxKey));
    }
    if (record.text.empty()) return reject("the key has no message after it");
    if (options_.strict && twist::is_message(record.text) &&
        inverse(record.key, record.text.size())) {
      if (auto cause = twist_breach(record)) return reject(std::move(*cause));
    }
    Carry none;
    if (!results.map(*transform_, record, false, *options_.kernels, none, number,
                     {std::to_string(record.key)}))
      reject(transform_->why_bad(record));
  }

  DocumentOptions options_;
  std::shared_ptr<const Transform> transform_ = twist::twisting(0, Direction::decode);
  bool end_due_ = false;  ///< Whether a record has come since the last line `0`.
};

}  // namespace

std::unique_ptr<Decoder> twist_document(const DocumentOptions& options) {
  return std::make_unique<TwistDocument>(options);
}

}  // namespace untwist
