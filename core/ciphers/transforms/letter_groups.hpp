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

#include "core/recipe/parameter.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Appends `text` to `out`, and completes each short group by inserting filler letters directly
/// after its last letter, in that letter's case. `Rule` must provide:
/// - `kSize`, the number of letters in a group;
/// - `fits(last, next)`, whether two lower-case letters may be adjacent within a group;
/// - `filler(letter)`, the filler to insert after a lower-case letter.
template <typename Rule>
void append_filled(std::string_view text, Buffer& out) {
  std::size_t copied = 0;
  std::size_t last = 0;  // The offset of the most recent letter.
  std::size_t held = 0;  // The number of letters in the current group.
  const auto fill = [&] {
    out.append(text.substr(copied, last + 1 - copied));
    copied = last + 1;
    const char filler = Rule::filler(to_lower(text[last]));
    for (; held < Rule::kSize; ++held)
      *out.extend(1) = is_upper(text[last]) ? to_upper(filler) : filler;
    held = 0;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_letter(text[at])) continue;
    if (held > 0 && !Rule::fits(to_lower(text[last]), to_lower(text[at]))) fill();
    last = at;
    held = held + 1 < Rule::kSize ? held + 1 : 0;
  }
  if (held > 0) fill();
  out.append(text.substr(copied));
}

/// `Rule` must meet the requirements of `append_filled`. It must also be callable, to map one array
/// of zero-based letter indices to another.
template <typename Rule>
class LetterGroups final : public Transform {
 public:
  LetterGroups(Rule rule, Direction direction)
      : rule_(std::move(rule)), encodes_(direction == Direction::encode) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    bool all_good = true;
    for (Message& message : messages.list) {
      const std::size_t start = out.size();
      encodes_ ? append_filled<Rule>(message.text, out) : out.append(message.text);
      all_good &= end_result(message, map({out.data() + start, out.size() - start}), start, out);
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    const std::size_t letters = std::ranges::count_if(message.text, is_letter);
    if (encodes_ || letters % Rule::kSize == 0) return {};
    return fmt::format(
        "the message has {}, which do not make groups of {}; if it continues on the next line, use "
        "{}",
        counted(letters, "letter"), Rule::kSize, parameter::unit.ref());
  }

 private:
  /// Transforms `text` in place, and returns whether the last group is complete. Non-letters occur
  /// unpredictably, so a branchless loop first collects the letters' addresses, one block at a
  /// time.
  bool map(std::span<char> text) const {
    constexpr std::size_t kStretch = 256;
    std::array<char*, kStretch + Rule::kSize> places;
    std::size_t held = 0;
    for (std::size_t at = 0; at < text.size();) {
      for (const std::size_t end = std::min(at + kStretch, text.size()); at < end; ++at) {
        places[held] = &text[at];
        held += static_cast<std::uint8_t>((text[at] | 0x20) - 'a') < 26 ? 1 : 0;
      }
      char* const* group = places.data();
      for (; held >= Rule::kSize; held -= Rule::kSize, group += Rule::kSize) map_group(group);
      for (std::size_t i = 0; i < held; ++i) places[i] = group[i];
    }
    return held == 0;
  }

  void map_group(char* const* places) const {
    std::array<std::uint8_t, Rule::kSize> letters{};
    for (std::size_t i = 0; i < Rule::kSize; ++i) letters[i] = (*places[i] | 0x20) - 'a';
    letters = rule_(letters);
    for (std::size_t i = 0; i < Rule::kSize; ++i)
      *places[i] = static_cast<char>(('A' + letters[i]) | (*places[i] & 0x20));
  }

  Rule rule_;
  bool encodes_;
};

}  // namespace untwist
