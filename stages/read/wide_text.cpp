// Converts an input in UTF-16 or UTF-32 to UTF-8.

#include "core/text/wide_text.hpp"

#include <array>

#include "core/error.hpp"
#include "stages/read/source.hpp"

namespace untwist {
namespace {

template <typename CodeUnit>
class WideText final : public PieceSource {
 public:
  explicit WideText(std::unique_ptr<Source> wide) : wide_(std::move(wide)) {}

 private:
  static constexpr std::size_t kBits = 8 * sizeof(CodeUnit);

  // The text before an error is returned first.
  std::string_view next_piece() override {
    for (;;) {
      if (decoder_.is_invalid()) {
        throw Failure("the UTF-{} text has {}", kBits,
                      kBits == 16 ? "an unpaired surrogate" : "an invalid code point");
      }
      const std::size_t count = wide_->read(in_);
      if (count == 0 && decoder_.is_within_character())
        throw Failure("the UTF-{} text ends in the middle of a character; it may be truncated",
                      kBits);
      if (count == 0) return {};
      if (const std::string_view piece = decoder_.convert({in_.data(), count}); !piece.empty())
        return piece;
    }
  }

  std::unique_ptr<Source> wide_;
  WideTextDecoder<CodeUnit> decoder_;
  std::array<char, 64 << 10> in_;
};

}  // namespace

std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<char16_t>>(std::move(wide));
}

std::unique_ptr<Source> from_utf32(std::unique_ptr<Source> wide) {
  return std::make_unique<WideText<char32_t>>(std::move(wide));
}

}  // namespace untwist
