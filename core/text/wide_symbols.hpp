// Looks up and encodes the symbols of an alphabet that has non-ASCII characters.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/text/character.hpp"
#include "core/text/text.hpp"

namespace untwist {

class WideSymbols {
 public:
  /// A symbol's lower-case and upper-case forms. They are equal if the symbol has only one form, or
  /// if case is not folded.
  struct Cases {
    char32_t small;
    char32_t capital;
  };

  /// A symbol in UTF-8, padded so that any symbol can be written with one fixed-size copy.
  struct Spelling {
    std::array<char, 4> bytes;
    std::uint32_t size;
  };

  /// Twice a symbol's index, plus 1 for a capital. It is -1 for any other character.
  using Slot = std::int32_t;

  WideSymbols(std::span<const Cases> symbols, Accents accents);

  Character at(std::string_view text, std::size_t offset) const {
    const auto byte = [&](std::size_t i) -> unsigned {
      return offset + i < text.size() ? static_cast<std::uint8_t>(text[offset + i]) : 0;
    };
    const unsigned lead = byte(0);
    const unsigned next = byte(1);
    if (lead < 0x80 && !starts_accent_[next]) return found(near_[lead], 1);
    if (lead - 0xC2 <= 0xDF - 0xC2 && (next & 0xC0) == 0x80 && !starts_accent_[byte(2)])
      return found(near_[(lead & 0x1F) << 6 | (next & 0x3F)], 2);
    return any_at(text.substr(offset));
  }

  /// The first bytes of the symbols, if all have two bytes and there are at most two such first
  /// bytes, as in Russian and Greek. Otherwise it is empty.
  std::string_view lead_bytes() const { return lead_bytes_; }
  /// Looks up a character that starts with one of those bytes, and has no accent after it.
  Slot slot_of_two_bytes(char lead, char next) const {
    if (!is_continuation(next)) [[unlikely]]
      return -1;
    return near_[(lead & 0x1F) << 6 | (next & 0x3F)];
  }

  const Spelling& spelling(std::size_t index, bool capital) const {
    return spellings_[2 * index + (capital ? 1 : 0)];
  }

  /// Whether `text` has any accent that could be composed.
  bool has_accent_in(std::string_view text) const;

  std::size_t shortest() const { return shortest_; }
  std::size_t longest() const { return longest_; }

 private:
  static Character found(Slot slot, std::size_t size) {
    return slot < 0 ? Character{-1, 1, false} : Character{slot >> 1, size, (slot & 1) != 0};
  }
  Slot slot_of(char32_t code) const;
  Character any_at(std::string_view text) const;

  std::array<Slot, 0x800> near_;            ///< The slots of one-byte and two-byte characters.
  std::unordered_map<char32_t, Slot> far_;  ///< The slots of longer characters.
  std::vector<Spelling> spellings_;         ///< One for each slot.
  /// The accents that occur in the symbols. Empty with `Accents::apart`.
  std::vector<std::string> accents_;
  std::array<bool, 256> starts_accent_{};
  std::string lead_bytes_;
  std::size_t shortest_ = 4;  ///< In bytes.
  std::size_t longest_ = 1;
};

}  // namespace untwist
