// Ciphers that transform a message's letters in fixed-size groups, and leave all other characters
// in place.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "core/ciphers/transforms/each_message.hpp"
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
      : rule_(std::move(rule)), encodes_(direction == Direction::encode) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    bool all_good = true;
    for (Message& message : messages.list) {
      const std::size_t start = out.size();
      const bool good =
          find_lacking(message.text) == std::string_view::npos && map(message.text, out);
      all_good &= end_result(message, good, start, out);
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    if (const std::size_t at = find_lacking(message.text); at != std::string_view::npos)
      return invalid_character(message.text, at, "the key's square lacks that letter");
    const std::size_t letters =
        std::ranges::count_if(message.text, [&](char c) { return is_group_symbol(rule_, c); });
    if (encodes_ || letters % Rule::kSize == 0) return {};
    return fmt::format(
        "the message has {}, which do not make groups of {}; if it continues on the next line, use "
        "{}",
        counted(letters, "letter"), Rule::kSize, parameter::unit.ref());
  }

 private:
  std::size_t find_lacking(std::string_view text) const {
    const char letter = rule_.lacking_letter();
    if (letter == '\0') return std::string_view::npos;
    return std::min(text.find(letter), text.find(to_upper(letter)));
  }

  bool map(std::string_view text, Buffer& out) const {
    const std::size_t start = out.size();
    encodes_ ? append_filled(rule_, text, out) : out.append(text);
    const std::span<char> result(out.data() + start, out.size() - start);
    if (!rule_.takes_digits()) return map_in_place<false>(result);
    const bool good = map_in_place<true>(result);
    // A letter that replaces a digit is in lower case, unless the message has no such letter.
    if (std::ranges::none_of(text, is_lower))
      std::ranges::transform(result, result.begin(), to_upper);
    return good;
  }

  /// Returns whether the last group is complete. Other characters occur unpredictably, so a
  /// branchless loop first collects the symbols' addresses, one block at a time.
  template <bool TakesDigits>
  bool map_in_place(std::span<char> text) const {
    constexpr std::size_t kStretch = 256;
    std::array<char*, kStretch + Rule::kSize> places;
    std::size_t held = 0;
    for (std::size_t at = 0; at < text.size();) {
      for (const std::size_t end = std::min(at + kStretch, text.size()); at < end; ++at) {
        places[held] = &text[at];
        held += static_cast<std::uint8_t>((text[at] | 0x20) - 'a') < 26 ? 1 : 0;
        if constexpr (TakesDigits) held += is_digit(text[at]) ? 1 : 0;
      }
      char* const* group = places.data();
      for (; held >= Rule::kSize; held -= Rule::kSize, group += Rule::kSize) map_group(group);
      for (std::size_t i = 0; i < held; ++i) places[i] = group[i];
    }
    return held == 0;
  }

  /// Bit 0x20 makes a letter lower-case, and is already set in a digit.
  void map_group(char* const* places) const {
    std::array<char, Rule::kSize> symbols{};
    for (std::size_t i = 0; i < Rule::kSize; ++i) symbols[i] = static_cast<char>(*places[i] | 0x20);
    symbols = rule_(symbols);
    for (std::size_t i = 0; i < Rule::kSize; ++i)
      *places[i] = static_cast<char>(symbols[i] | (*places[i] & 0x20));
  }

  Rule rule_;
  bool encodes_;
};

}  // namespace untwist
