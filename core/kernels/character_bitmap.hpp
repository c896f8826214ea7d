// A bitmap of the positions at which a text has certain characters, with one bit per byte.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"

namespace untwist {

/// One kernel call builds the bitmap for many lines. A search within those lines then takes only a
/// few instructions.
class CharacterBitmap {
 public:
  /// The number of low bits in the result of `window` that are guaranteed to be valid.
  static constexpr std::size_t kWindow = 56;

  CharacterBitmap(char one, char other, const Kernels& kernels)
      : one_(one), other_(other), kernels_(&kernels) {}
  /// A bitmap without characters of its own is only for `cover_outside`.
  explicit CharacterBitmap(const Kernels& kernels) : CharacterBitmap(0, 0, kernels) {}

  /// Marks the two characters in `text`, which must be followed by `kPadding` bytes.
  void cover(std::string_view text) {
    text_ = text.data();
    words_.resize(text.size() / 64 + 2);
    kernels_->mark(one_, other_, text, words_.data());
  }

  /// Marks the bytes that are not in `set` instead.
  void cover_outside(const AsciiSet& set, std::string_view text) {
    text_ = text.data();
    words_.resize(text.size() / 64 + 2);
    kernels_->mark_outside(set, text, words_.data());
  }

  /// Returns the bits for the bytes starting at `at`, which may point to the end of the text.
  std::uint64_t window(const char* at) const {
    static_assert(std::endian::native == std::endian::little);
    const std::size_t offset = at - text_;
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(words_.data()) + offset / 8, sizeof word);
    return word >> offset % 8;
  }

  /// Returns the first match at or after `from`, or `end` if there is none before `end`.
  const char* find(const char* from, const char* end) const {
    for (; from < end; from += kWindow) {
      if (const std::uint64_t found = window(from))
        return std::min(from + std::countr_zero(found), end);
    }
    return end;
  }

 private:
  char one_;
  char other_;
  const Kernels* kernels_;
  const char* text_ = nullptr;
  std::vector<std::uint64_t> words_;
};

}  // namespace untwist
