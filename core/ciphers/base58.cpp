// The `base58` encoding writes a whole message as one number, in Bitcoin's alphabet. Each leading
// zero byte becomes the digit for zero.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::base58 {
namespace {

using Digits = std::vector<std::uint8_t>;

constexpr std::string_view kDigits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
constexpr auto kValues = digit_values({kDigits});

constexpr std::size_t kMaxBytes = 64 << 10;
constexpr std::size_t kMaxDigits = kMaxBytes * 137 / 100;  // A byte takes at most 1.366 digits.
constexpr std::string_view kSizeRule =
    "a base58 message may hold at most 65536 bytes, since the conversion takes quadratic time";

/// Returns the highest power of `base` that is at most 2^32.
constexpr std::uint64_t limb_base(std::uint64_t base) {
  std::uint64_t power = base;
  while (power * base <= std::uint64_t{1} << 32) power *= base;
  return power;
}

/// Converts a number between two bases, and keeps the count of its leading zeros. The most
/// significant digit comes first. It works on as many digits at a time as fit in 32 bits.
template <unsigned From, unsigned To>
Digits converted(const Digits& digits) {
  constexpr std::uint64_t kLimbBase = limb_base(To);
  std::vector<std::uint32_t> limbs;  // The least significant comes first.
  for (auto next = digits.begin(); next != digits.end();) {
    std::uint64_t carry = 0;
    std::uint64_t scale = 1;
    for (; scale < limb_base(From) && next != digits.end(); scale *= From)
      carry = carry * From + *next++;
    for (std::uint32_t& limb : limbs) {
      carry += limb * scale;
      limb = carry % kLimbBase;
      carry /= kLimbBase;
    }
    for (; carry > 0; carry /= kLimbBase) limbs.push_back(carry % kLimbBase);
  }
  Digits result;
  for (std::uint32_t limb : limbs) {
    for (std::uint64_t scale = 1; scale < kLimbBase; scale *= To, limb /= To)
      result.push_back(limb % To);
  }
  while (!result.empty() && result.back() == 0) result.pop_back();
  const auto first_nonzero = std::ranges::find_if(digits, [](auto digit) { return digit != 0; });
  result.insert(result.end(), digits.begin(), first_nonzero);
  std::ranges::reverse(result);
  return result;
}

class Encoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& /*out*/) override {
    if (bytes_.size() + piece.size() > kMaxBytes) return fail(kSizeRule);
    bytes_.insert(bytes_.end(), piece.begin(), piece.end());
    return true;
  }

  bool finish(Buffer& out) override {
    for (const std::uint8_t digit : converted<256, 58>(bytes_)) *out.extend(1) = kDigits[digit];
    return true;
  }

 private:
  Digits bytes_;
};

/// Line endings are ignored. A blank between digits is not, because it would join two numbers.
class Decoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& /*out*/) override {
    for (std::size_t at = 0; at < piece.size(); ++at) {
      has_ended_ |= is_blank(piece[at]) && !digits_.empty();
      if (is_white_space(piece[at])) continue;
      const std::uint8_t digit = kValues[static_cast<std::uint8_t>(piece[at])];
      if (digit == kNoDigit || has_ended_) {
        return fail_at(offset() + at, piece.substr(at),
                       "base58 is one word of letters and digits, without 0, O, I and l");
      }
      if (digits_.size() == kMaxDigits) return fail(kSizeRule);
      digits_.push_back(digit);
    }
    return accept(piece);
  }

  bool finish(Buffer& out) override {
    const Digits bytes = converted<58, 256>(digits_);
    if (bytes.size() > kMaxBytes) return fail(kSizeRule);
    std::ranges::copy(bytes, out.extend(bytes.size()));
    return true;
  }

 private:
  Digits digits_;
  bool has_ended_ = false;
};

}  // namespace

constinit const Cipher cipher{
    .name = "base58",
    .kind = CipherKind::byte_code,
    .summary = "writes up to 64 KiB as one number, in Bitcoin's alphabet",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .appearance = {"Base58"},
};

}  // namespace untwist::base58
