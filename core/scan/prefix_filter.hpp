// The quick test that rejects nearly all hashes, names and tokens after their first few bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// Whether a binary code's data may start with `bytes`.
bool may_start(const Cipher& code, std::string_view bytes);

class PrefixFilter {
 public:
  PrefixFilter();

  /// Whether `bytes` may be the start of text or of a binary code, as they are or under XOR with
  /// one byte. About 1% of random sequences of 12 bytes pass. They must be followed by 8 bytes of
  /// padding.
  bool admits(std::string_view bytes) const;

 private:
  struct Header {
    const Cipher* code = nullptr;
    char first_byte = 0;
  };

  std::vector<const Cipher*> binary_codes_;
  /// The usual headers, by the XOR of their first two bytes, which a key does not change.
  std::array<Header, 256> headers_{};
};

/// Decodes the start of a run of digits, without the overhead of a `Transform`.
class DigitPrefix {
 public:
  static constexpr std::size_t kBytes = 12;

  explicit DigitPrefix(const DigitSyntax& syntax);

  /// Returns the digits at the start of `run` that are decoded.
  std::string_view digits_of(std::string_view run) const { return run.substr(0, digits_); }

  /// Whether `filter` admits the bytes of the first digits of `run`. `run` must be followed by
  /// `kPadding` bytes.
  bool passes(std::string_view run, const PrefixFilter& filter) const;

 private:
  unsigned bits_;
  std::size_t digits_;
  std::array<std::uint8_t, 256> values_{};
};

}  // namespace untwist
