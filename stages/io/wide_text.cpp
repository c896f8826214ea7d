// UTF-16 of either byte order, converted to UTF-8. The byte-order mark is converted like the rest.

#include <array>
#include <cstdint>
#include <cstring>

#include "core/error.hpp"
#include "stages/io/source.hpp"

namespace untwist {
namespace {

constexpr bool is_high_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
constexpr bool is_low_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }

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

class Utf16 final : public PieceSource {
 public:
  explicit Utf16(std::unique_ptr<Source> wide) : wide_(std::move(wide)) {}

 private:
  std::string_view next_piece() override {
    for (;;) {
      if (unpaired_) throw Failure("the UTF-16 text has an unpaired surrogate");
      const std::size_t count = wide_->read(std::span(in_).subspan(held_));
      if (count == 0 && held_ > 0) throw Failure("the UTF-16 text ends within a character");
      if (count == 0) return {};
      if (high_byte_ < 0) high_byte_ = in_[0] == '\xFE' ? 0 : 1;
      held_ += count;
      if (const std::string_view piece = convert(); !piece.empty()) return piece;
    }
  }

  /// Converts every whole character, and holds the rest.
  std::string_view convert() {
    const auto unit = [this, high = high_byte_](std::size_t at) -> char32_t {
      return static_cast<std::uint8_t>(in_[at + high]) << 8 |
             static_cast<std::uint8_t>(in_[at + 1 - high]);
    };
    char* out = out_.data();
    std::size_t at = 0;
    for (const std::size_t size = held_; at + 2 <= size; at += 2) {
      char32_t code = unit(at);
      if (is_high_surrogate(code) && at + 4 > size) break;
      if (is_high_surrogate(code) && is_low_surrogate(unit(at + 2))) {
        at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
      } else if (is_high_surrogate(code) || is_low_surrogate(code)) {
        unpaired_ = true;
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
  int high_byte_ = -1;  ///< Which of a unit's two bytes it is, once the mark has told.
  bool unpaired_ = false;
  std::size_t held_ = 0;
  std::array<char, 2 * kUnits> in_;
  std::array<char, 3 * kUnits> out_;
};

}  // namespace

std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide) {
  return std::make_unique<Utf16>(std::move(wide));
}

}  // namespace untwist
