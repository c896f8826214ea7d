// Converts UTF-16 and UTF-32 of either byte order to UTF-8. The byte-order mark is converted like
// any other character.

#include <utf8.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <iterator>
#include <string>

#include "core/error.hpp"
#include "stages/read/source.hpp"

namespace untwist {
namespace {

/// `CodeUnit` is `char16_t` or `char32_t`.
template <typename CodeUnit>
class WideText final : public PieceSource {
 public:
  explicit WideText(std::unique_ptr<Source> wide) : wide_(std::move(wide)) {}

 private:
  static constexpr std::size_t kWidth = sizeof(CodeUnit);
  static constexpr std::size_t kUnits = 32 << 10;

  std::string_view next_piece() override {
    for (;;) {
      if (is_invalid_) {
        throw Failure("the UTF-{} text has {}", 8 * kWidth,
                      kWidth == 2 ? "an unpaired surrogate" : "an invalid code point");
      }
      const std::size_t count = wide_->read(std::span(in_).subspan(held_));
      if (count == 0 && held_ > 0)
        throw Failure("the UTF-{} text ends within a character", 8 * kWidth);
      if (count == 0) return {};
      if (!order_)
        order_ = in_[0] == '\xFF' ? boost::endian::order::little : boost::endian::order::big;
      held_ += count;
      if (const std::string_view piece = convert(take_whole_characters()); !piece.empty())
        return piece;
    }
  }

  /// Returns the buffered code units in native byte order. A trailing high surrogate stays buffered
  /// until the rest of its pair arrives.
  std::span<const CodeUnit> take_whole_characters() {
    std::size_t count = held_ / kWidth;
    std::memcpy(units_.data(), in_.data(), count * kWidth);
    for (CodeUnit& unit : std::span(units_).first(count))
      unit = boost::endian::conditional_reverse(unit, *order_, boost::endian::order::native);
    if (kWidth == 2 && count > 0 && units_[count - 1] >= 0xD800 && units_[count - 1] < 0xDC00)
      --count;
    held_ -= count * kWidth;
    std::memmove(in_.data(), in_.data() + count * kWidth, held_);
    return {units_.data(), count};
  }

  std::string_view convert(std::span<const CodeUnit> units) {
    out_.clear();
    try {
      if constexpr (kWidth == 2) {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(out_));
      } else {
        utf8::utf32to8(units.begin(), units.end(), std::back_inserter(out_));
      }
    } catch (const utf8::exception&) {
      is_invalid_ = true;  // The text before the error is returned first.
    }
    return out_;
  }

  std::unique_ptr<Source> wide_;
  std::optional<boost::endian::order> order_;  ///< Determined from the byte-order mark.
  bool is_invalid_ = false;
  std::size_t held_ = 0;
  std::array<char, kWidth * kUnits> in_;
  std::array<CodeUnit, kUnits> units_;
  std::string out_;
};

}  // namespace

std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<char16_t>>(std::move(wide));
}

std::unique_ptr<Source> from_utf32(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<char32_t>>(std::move(wide));
}

}  // namespace untwist
