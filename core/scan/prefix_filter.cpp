#include "core/scan/prefix_filter.hpp"

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>

#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

/// Gathers the top bit of each of eight bytes.
std::uint64_t top_bits(const char* bytes) {
  const std::uint64_t word =
      boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(bytes));
  return (word & 0x8080'8080'8080'8080) * 0x0002'0408'1020'4081 >> 56;
}

}  // namespace

bool may_start(const Cipher& code, std::string_view bytes) {
  return (code.scan.may_start != nullptr ? code.scan.may_start : code.appearance.matches)(bytes);
}

PrefixFilter::PrefixFilter() {
  for (const Cipher* code : all_ciphers()) {
    if (!code->has_binary_ciphertext() || code->takes_key()) continue;
    binary_codes_.push_back(code);
    for (const std::string_view start : code->appearance.starts) {
      if (start[0] != '?')
        headers_[static_cast<std::uint8_t>(start[0] ^ start[1])] = {code, start[0]};
    }
  }
}

bool PrefixFilter::admits(std::string_view bytes) const {
  bytes = bytes.substr(0, 60);
  // The bytes of ASCII text share their top bit under any key. A longer text may have exceptions.
  std::uint64_t high = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 8) high |= top_bits(&bytes[at]) << at;
  const std::uint64_t all = (std::uint64_t{1} << bytes.size()) - 1;
  high &= all;
  if (high == 0 || high == all) return true;
  if (bytes.size() > DigitPrefix::kBytes &&
      6 * std::min(std::popcount(high), std::popcount(all - high)) <=
          std::ssize(bytes.substr(DigitPrefix::kBytes)))
    return true;
  // In UTF-8, a byte with the top bit set always has another next to it, unless it is the last.
  const std::uint64_t alone =
      high & ~(high << 1) & ~(high >> 1) & ~(std::uint64_t{1} << (bytes.size() - 1));
  if (alone == 0 && is_utf8(whole_characters(bytes))) return true;
  if (bytes.size() < DigitPrefix::kBytes) return false;
  if (std::ranges::any_of(binary_codes_,
                          [&](const Cipher* code) { return may_start(*code, bytes); }))
    return true;
  const auto [code, first_byte] = headers_[static_cast<std::uint8_t>(bytes[0] ^ bytes[1])];
  if (code == nullptr) return false;
  std::string start(bytes.substr(0, DigitPrefix::kBytes));
  for (char& byte : start) byte = static_cast<char>(byte ^ bytes[0] ^ first_byte);
  return may_start(*code, start);
}

DigitPrefix::DigitPrefix(const DigitSyntax& syntax)
    : bits_(syntax.bits), digits_((8 * kBytes + bits_ - 1) / bits_) {
  for (const std::string_view alphabet : syntax.alphabets) {
    for (std::size_t i = 0; i < alphabet.size(); ++i) values_[alphabet[i]] = i % (1U << bits_);
  }
}

// A group of eight digits gives `bits_` bytes. The last group may reach into the padding.
bool DigitPrefix::passes(std::string_view run, const PrefixFilter& filter) const {
  std::array<unsigned char, kBytes + 8> bytes{};
  const std::size_t size = std::min(run.size() * bits_ / 8, kBytes);
  const char* digit = run.data();
  for (std::size_t at = 0; at < size; at += bits_) {
    std::uint64_t group = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i)
      group = group << bits_ | values_[static_cast<std::uint8_t>(*digit++)];
    boost::endian::store_big_u64(&bytes[at], group << (64 - 8 * bits_));
  }
  return filter.admits({reinterpret_cast<const char*>(bytes.data()), size});
}

}  // namespace untwist
