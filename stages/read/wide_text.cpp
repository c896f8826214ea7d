// UTF-16 and UTF-32 of either byte order, converted to UTF-8. The byte-order mark is converted like
// the rest.

#include <array>
#include <cstdint>
#include <cstring>

#include "core/error.hpp"
#include "stages/read/source.hpp"

namespace untwist {
namespace {

constexpr bool is_high_surrogate(char32_t unit) { return unit >> 10 == 0xD800 >> 10; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >> 10 == 0xDC00 >> 10; }
constexpr bool is_character(char32_t code) {
  return code <= 0x10FFFF && !is_high_surrogate(code) && !is_low_surrogate(code);
}

char* put_utf8(char32_t code, char* out) {
  if (code < 0x80) {
    *out++ = static_cast<char>(code);
    return out;
  }
  int later = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  *out++ = static_cast<char>((0xFF80 >> later) | (code >> (6 * later)));
  while (later-- > 0) *out++ = static_cast<char>(0x80 | ((code >> (6 * later)) & 0x3F));
  return out;
}

/// `Width` is the bytes in a unit.
template <std::size_t Width>
class WideText final : public PieceSource {
 public:
  explicit WideText(std::unique_ptr<Source> wide) : wide_(std::move(wide)) {}

 private:
  std::string_view next_piece() override {
    for (;;) {
      if (invalid_) {
        throw Failure("the UTF-{} text has {}", 8 * Width,
                      Width == 2 ? "an unpaired surrogate" : "a number that is no character");
      }
      const std::size_t count = wide_->read(std::span(in_).subspan(held_));
      if (count == 0 && held_ > 0)
        throw Failure("the UTF-{} text ends within a character", 8 * Width);
      if (count == 0) return {};
      if (order_ < 0) order_ = in_[0] == '\xFF' ? Width - 1 : 0;
      held_ += count;
      if (const std::string_view piece = convert(); !piece.empty()) return piece;
    }
  }

  /// Converts every whole character, and holds the rest.
  std::string_view convert() {
    const auto unit = [this, order = order_](std::size_t at) {
      char32_t value = 0;
      for (std::size_t i = 0; i < Width; ++i)
        value = value << 8 | static_cast<std::uint8_t>(in_[at + (i ^ order)]);
      return value;
    };
    char* out = out_.data();
    std::size_t at = 0;
    for (const std::size_t size = held_; at + Width <= size; at += Width) {
      char32_t code = unit(at);
      if (Width == 2 && is_high_surrogate(code)) {
        if (at + 4 > size) break;
        at += 2;
        if (is_low_surrogate(unit(at)))
          code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
      }
      if (!is_character(code)) {
        invalid_ = true;
        break;
      }
      out = put_utf8(code, out);
    }
    held_ -= at;
    std::memmove(in_.data(), in_.data() + at, held_);
    return {out_.data(), out};
  }

  static constexpr std::size_t kUnits = 32 << 10;
  std::unique_ptr<Source> wide_;
  int order_ = -1;  ///< The place of a unit's highest byte, once the mark has told.
  bool invalid_ = false;
  std::size_t held_ = 0;
  std::array<char, Width * kUnits> in_;
  std::array<char, 4 * kUnits> out_;
};

}  // namespace

std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<2>>(std::move(wide));
}

std::unique_ptr<Source> from_utf32(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<4>>(std::move(wide));
}

}  // namespace untwist
