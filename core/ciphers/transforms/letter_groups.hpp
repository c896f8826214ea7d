// Ciphers that transform a message's letters in fixed-size groups, and leave all other characters
// in place.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/ciphers/transforms/gathered_symbols.hpp"
#include "core/recipe/parameter.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// A `Rule` maps an array of lower-case symbols to one of upper-case symbols. It also provides:
/// - `kSize`, the number of symbols in a group;
/// - `takes_digits()`, whether digits are symbols as well as letters;
/// - `lacking_letter()`, a lower-case letter that makes a message bad, or NUL;
/// - `fits(last, next)`, whether two lower-case symbols may be adjacent within a group;
/// - `filler(last)`, the lower-case letter to insert after a lower-case symbol.
template <typename Rule>
bool is_group_symbol(const Rule& rule, char c) {
  return is_letter(c) || (rule.takes_digits() && is_digit(c));
}

/// Appends `text` to `out`, and completes each short group by inserting filler letters directly
/// after its last symbol, in that symbol's case.
template <typename Rule>
void append_filled(const Rule& rule, std::string_view text, Buffer& out) {
  std::size_t copied = 0;
  std::size_t last = 0;  // The offset of the most recent symbol.
  std::size_t held = 0;  // The number of symbols in the current group.
  const auto fill = [&] {
    out.append(text.substr(copied, last + 1 - copied));
    copied = last + 1;
    const char filler = rule.filler(to_lower(text[last]));
    for (; held < Rule::kSize; ++held)
      *out.extend(1) = is_upper(text[last]) ? to_upper(filler) : filler;
    held = 0;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_group_symbol(rule, text[at])) continue;
    if (held > 0 && !rule.fits(to_lower(text[last]), to_lower(text[at]))) fill();
    last = at;
    held = held + 1 < Rule::kSize ? held + 1 : 0;
  }
  if (held > 0) fill();
  out.append(text.substr(copied));
}

template <typename Rule>
class LetterGroups final : public Transform {
 public:
  LetterGroups(Rule rule, Direction direction)
      : rule_(std::move(rule)),
        symbols_([this](char c) { return is_group_symbol(rule_, c); }),
        encodes_(direction == Direction::encode) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    const std::size_t start = out.size();
    for (Message& message : messages.list) {
      const std::size_t before = out.size();
      encodes_ ? append_filled(rule_, message.text, out) : out.append_padded(message.text);
      end_result(message, true, before, out);
    }
    const bool has_table =
        Rule::kSize == 2 && !rule_.takes_digits() && out.size() - start >= kWorthTable;
    if (has_table) std::call_once(fill_pairs_once_, [this] { fill_pairs(); });
    std::vector<const Message*> incomplete;
    map_gathered(symbols_, messages.list, out.data() + start, Rule::kSize, *messages.kernels,
                 [&](const GatheredSymbols piece) {
                   char* group = has_table ? map_pairs(piece.begin, piece.end) : piece.begin;
                   for (; group + Rule::kSize <= piece.end; group += Rule::kSize) map_group(group);
                   if (group != piece.end) incomplete.push_back(piece.message);
                 });
    if (incomplete.empty() && rule_.lacking_letter() == '\0' && !rule_.takes_digits()) return true;
    return finish_results(messages.list, incomplete, start, out);
  }

  std::string why_bad(const Message& message) const override {
    if (const std::size_t at = find_lacking(message.text); at != std::string_view::npos)
      return invalid_character(message.text, at, "it is not in the key square");
    const std::size_t letters =
        std::ranges::count_if(message.text, [&](char c) { return is_group_symbol(rule_, c); });
    if (encodes_ || letters % Rule::kSize == 0) return {};
    return fmt::format(
        "the message has {}, which is not a multiple of {}; if it continues on the next line, give "
        "{} or {}",
        counted(letters, "letter"), Rule::kSize, parameter::unit.ref("paragraph"),
        parameter::unit.ref("file"));
  }

 private:
  std::size_t find_lacking(std::string_view text) const {
    const char letter = rule_.lacking_letter();
    if (letter == '\0') return std::string_view::npos;
    return std::min(text.find(letter), text.find(to_upper(letter)));
  }

  /// Removes the results of the bad messages from `out`, where they begin at `start`, and settles
  /// the case of the others. Returns whether all messages were good.
  bool finish_results(std::span<Message> messages, std::span<const Message* const> incomplete,
                      std::size_t start, Buffer& out) const {
    bool all_good = true;
    char* to = out.data() + start;
    for (const char* from = to; Message & message : messages) {
      const std::string_view result(from, message.result_size);
      from = result.end() + 1;
      const bool is_incomplete = !incomplete.empty() && incomplete[0] == &message;
      if (is_incomplete) incomplete = incomplete.subspan(1);
      if (is_incomplete || find_lacking(message.text) != std::string_view::npos) {
        message.result_size = Message::kBad;
        all_good = false;
      } else {
        std::memmove(to, result.data(), result.size());
        // A letter that replaces a digit is in lower case, unless the message has no such letter.
        if (rule_.takes_digits() && std::ranges::none_of(message.text, is_lower))
          std::transform(to, to + result.size(), to, to_upper);
        to += result.size();
      }
      *to++ = kSeparator;
    }
    out.resize(to - out.data());
    return all_good;
  }

  /// `kCaseBits` make a letter lower-case, and are already set in a digit.
  void map_group(char* group) const {
    using Group = std::array<char, Rule::kSize>;
    std::uint32_t original = 0;
    std::memcpy(&original, group, sizeof(Group));
    Group symbols{};
    for (std::size_t i = 0; i < Rule::kSize; ++i)
      symbols[i] = static_cast<char>((original | kCaseBits) >> 8 * i);
    std::uint32_t result = original & kCaseBits;
    for (std::size_t i = 0; const char symbol : rule_(symbols))
      result |= static_cast<std::uint8_t>(symbol) << 8 * i++;
    std::memcpy(group, &result, sizeof(Group));
  }

  void fill_pairs() const {
    pairs_.resize(kLetterBits + 1);
    for (char first = 'A'; first <= 'Z'; ++first) {
      for (char second = 'A'; second <= 'Z'; ++second) {
        std::array<char, 4> pair{first, second};
        map_group(pair.data());
        std::memcpy(&pairs_[(first | second << 8) & kLetterBits], pair.data(), 2);
      }
    }
  }

  /// Returns the end of the last whole pair.
  char* map_pairs(char* at, const char* end) const {
#pragma GCC unroll 4
    for (const std::uint16_t* const table = pairs_.data(); at + 2 <= end; at += 2) {
      std::uint16_t pair = 0;
      std::memcpy(&pair, at, 2);
      pair = table[pair & kLetterBits] | (pair & kCaseBits);
      std::memcpy(at, &pair, 2);
    }
    return at;
  }

  static constexpr std::uint32_t kCaseBits = 0x2020'2020;
  static constexpr std::uint16_t kLetterBits = 0x1F1F;
  /// A key that is used on less text than this, as in a search, does not get a table of pairs.
  static constexpr std::size_t kWorthTable = 6000;

  Rule rule_;
  mutable std::once_flag fill_pairs_once_;
  /// The result of each pair of letters, by their low bits.
  mutable std::vector<std::uint16_t> pairs_;
  AsciiSet symbols_;
  bool encodes_;
};

}  // namespace untwist
