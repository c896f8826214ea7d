// Where a text has a certain character, or either of two, as a bit for each byte.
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

/// One call of a kernel serves many lines, and a search in them then takes a few instructions.
class CharacterBitmap {
 public:
  /// So many of a window's bits are sure to be right.
  static constexpr std::size_t kWindow = 56;

  CharacterBitmap(char one, char other, const Kernels& kernels)
      : one_(one), other_(other), kernels_(&kernels) {}

  /// From now on it answers for `text`, which needs the kernels' padding.
  void cover(std::string_view text) {
    text_ = text.data();
    words_.resize(text.size() / 64 + 2);
    kernels_->mark(one_, other_, text, words_.data());
  }

  /// The bits from `at` on, which may be the text's end.
  std::uint64_t window(const char* at) const {
    static_assert(std::endian::native == std::endian::little);
    const std::size_t offset = at - text_;
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(words_.data()) + offset / 8, sizeof word);
    return word >> offset % 8;
  }

  /// The first marked place from `from` on, or else `end`.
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
