// The codes of RFC 4648, in which each digit stands for a fixed number of bits.
//
// A `Code` has the member `kDigits`. For decoding it also has `kValues`, from `digit_values`, and
// the error messages `kDigitRule`, `kPaddingRule` and `kEndRule`. If it has a `DigitTable` called
// `kTable`, the kernels do most of the work. To decode whole messages they use `kMessageTable`,
// which may have further digits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

#include "core/ciphers/transforms/byte_code.hpp"

namespace untwist {

/// A group is the fewest bytes that make a whole number of digits.
template <typename Code>
struct BitGroup {
  static constexpr unsigned kDigitBits = std::countr_zero(Code::kDigits.size());
  static constexpr unsigned kBits = std::lcm(kDigitBits, 8U);
  static constexpr unsigned kBytes = kBits / 8;
  static constexpr unsigned kDigits = kBits / kDigitBits;
};

template <typename Code>
concept HasDigitTable = requires { Code::kTable; };

/// Returns the total size of the messages and their separators.
inline std::size_t size_with_separators(std::span<const Message> messages) {
  std::size_t size = messages.size();
  for (const Message& message : messages) size += message.text.size();
  return size;
}

/// Implements `map_fast` for a decoder.
inline void pack_fast(const DigitTable& table, std::span<Message>& messages, const Kernels& kernels,
                      Buffer& out) {
  char* const to = out.room(size_with_separators(messages));
  out.resize(kernels.pack_messages(table, messages, to) - out.data());
}

template <typename Code>
class BitGroupEncoding final : public CodeStream {
 public:
  static void map_fast(std::span<Message>& messages, const Kernels& kernels, Buffer& out)
    requires HasDigitTable<Code>
  {
    const std::size_t groups = size_with_separators(messages) / Group::kBytes + messages.size();
    char* const to = out.room(groups * Group::kDigits + messages.size());
    out.resize(kernels.unpack_messages(Code::kTable, std::exchange(messages, {}), to) - out.data());
  }

  static bool can_split(std::string_view lines, std::uint64_t /*count*/,
                        const Kernels& /*kernels*/) {
    return lines.size() >= Group::kBytes;
  }

  std::unique_ptr<Stream> split(std::string_view lines) override {
    auto before = std::make_unique<BitGroupEncoding>(*this);
    held_ = (held_ + lines.size()) % Group::kBytes;
    lines.copy(group_.data(), held_, lines.size() - held_);
    return before;
  }

  bool write(std::string_view piece, Buffer& out) override {
    char* to = out.extend((held_ + piece.size()) / Group::kBytes * Group::kDigits);
    for (; held_ > 0 && !piece.empty(); piece.remove_prefix(1)) {
      group_[held_] = piece[0];
      held_ = (held_ + 1) % Group::kBytes;
      if (held_ == 0) to = put_group(group_.data(), to);
    }
    if constexpr (HasDigitTable<Code>) {
      const std::string_view groups = piece.substr(0, piece.size() - piece.size() % Group::kBytes);
      to = kernels().unpack_groups(Code::kTable, groups, to);
      piece.remove_prefix(groups.size());
    }
    for (; piece.size() >= Group::kBytes; piece.remove_prefix(Group::kBytes))
      to = put_group(piece.data(), to);
    held_ += piece.copy(&group_[held_], piece.size());
    return true;
  }

  bool finish(Buffer& out) override {
    if (held_ == 0) return true;
    std::fill(group_.begin() + held_, group_.end(), '\0');
    char* const start = out.extend(Group::kDigits);
    char* const end = put_group(group_.data(), start);
    std::fill(start + (8 * held_ + Group::kDigitBits - 1) / Group::kDigitBits, end, '=');
    return true;
  }

 private:
  using Group = BitGroup<Code>;

  static char* put_group(const char* bytes, char* to) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < Group::kBytes; ++i)
      bits = bits << 8 | static_cast<std::uint8_t>(bytes[i]);
#pragma GCC unroll 8
    for (unsigned i = 1; i <= Group::kDigits; ++i)
      *to++ =
          Code::kDigits[(bits >> (Group::kBits - i * Group::kDigitBits)) % Code::kDigits.size()];
    return to;
  }

  std::array<char, Group::kBytes> group_{};
  std::size_t held_ = 0;  ///< The number of bytes in the incomplete `group_`.
};

/// A filter that passes every character on. `base64::PemFilter` describes the interface.
struct NoFilter {
  static bool is_in_data() { return true; }
  static std::string_view take(char c, auto& decoder) { return decoder.take_data(c); }
  static std::string_view finish(auto& decoder) { return decoder.end_data(); }
};

/// White space is ignored, and padding is optional. More groups may follow padding, as happens when
/// files are concatenated.
template <typename Code, typename Filter = NoFilter>
class BitGroupDecoding final : public CodeStream {
 public:
  static void map_fast(std::span<Message>& messages, const Kernels& kernels, Buffer& out)
    requires HasDigitTable<Code>
  {
    pack_fast(Code::kMessageTable, messages, kernels, out);
  }

  static bool can_split(std::string_view lines, std::uint64_t count, const Kernels& kernels) {
    static constexpr AsciiSet kDigitsAndLf(
        [](char c) { return value_of(c) != kNoDigit || c == '\n'; });
    return lines.size() > count && (lines.size() - count) % Group::kDigits == 0 &&
           kernels.span(kDigitsAndLf, lines) == lines.size();
  }

  std::unique_ptr<Stream> split(std::string_view lines) override {
    if (held_ > 0 || !filter_.is_in_data()) return nullptr;
    auto before = std::make_unique<BitGroupDecoding>(*this);
    has_data_ = true;
    padding_ = 0;
    accept(lines);
    return before;
  }

  bool write(std::string_view piece, Buffer& out) override {
    to_ = out.room(piece.size() + kMaxFiltered);
    std::string_view rule;
    std::size_t at = 0;
    for (; at < piece.size(); ++at) {
      if (held_ == 0 && filter_.is_in_data()) at = take_groups(piece, at);
      if (at == piece.size()) break;
      rule = filter_.take(piece[at], *this);
      if (!rule.empty()) break;
    }
    out.resize(to_ - out.data());
    return rule.empty() ? accept(piece) : fail_at(offset() + at, piece.substr(at), rule);
  }

  bool finish(Buffer& out) override {
    to_ = out.room(kMaxFiltered);
    const std::string_view rule = filter_.finish(*this);
    out.resize(to_ - out.data());
    return rule.empty() || fail(rule);
  }

 private:
  friend Filter;
  using Group = BitGroup<Code>;

  static constexpr std::size_t kMaxFiltered = 16;  ///< The most characters that a filter holds.
  static constexpr std::size_t kShortestForKernel = 64;

  static constexpr unsigned value_of(char c) { return Code::kValues[static_cast<std::uint8_t>(c)]; }
  /// Whether the last digit of the current group has completed a byte.
  bool has_new_byte() const { return held_ > 0 && spare_bits() < Group::kDigitBits; }
  unsigned spare_bits() const { return held_ * Group::kDigitBits % 8; }

  /// Decodes whole groups from offset `at`, and returns the offset after them.
  std::size_t take_groups(std::string_view piece, std::size_t at) {
    char* to = to_;
    if constexpr (HasDigitTable<Code>) {
      // For a short rest, the loop below is faster.
      if (std::string_view rest = piece.substr(at); rest.size() >= kShortestForKernel) {
        to = kernels().pack_groups(Code::kTable, rest, to);
        at = piece.size() - rest.size();
      }
    }
    for (; at + Group::kDigits <= piece.size(); at += Group::kDigits) {
      std::uint64_t bits = 0;
      unsigned seen = 0;
#pragma GCC unroll 8
      for (unsigned i = 0; i < Group::kDigits; ++i) {
        seen |= value_of(piece[at + i]);
        bits = bits << Group::kDigitBits | value_of(piece[at + i]);
      }
      if (seen == kNoDigit) break;
#pragma GCC unroll 8
      for (unsigned i = 1; i <= Group::kBytes; ++i)
        *to++ = static_cast<char>(bits >> (Group::kBits - 8 * i));
    }
    if (to != to_) {
      has_data_ = true;
      padding_ = 0;
      to_ = to;
    }
    return at;
  }

  std::string_view take_data(char c) {
    if (const unsigned value = value_of(c); value != kNoDigit) {
      bits_ = bits_ << Group::kDigitBits | value;
      ++held_;
      if (has_new_byte()) *to_++ = static_cast<char>(bits_ >> spare_bits());
      held_ %= Group::kDigits;
      has_data_ = true;
      padding_ = 0;
      return {};
    }
    if (c != '=') return is_white_space(c) ? "" : Code::kDigitRule;
    if (has_new_byte()) padding_ = Group::kDigits - std::exchange(held_, 0);
    return padding_-- > 0 ? "" : Code::kPaddingRule;
  }

  std::string_view end_data() {
    const bool is_complete = held_ == 0 || has_new_byte();
    held_ = padding_ = 0;
    return is_complete ? "" : Code::kEndRule;
  }

  bool has_data() const { return has_data_; }

  Filter filter_;
  char* to_ = nullptr;
  unsigned bits_ = 0;
  unsigned held_ = 0;     ///< The number of digits in the current group.
  unsigned padding_ = 0;  ///< The number of further `=` characters allowed after the last group.
  bool has_data_ = false;
};

}  // namespace untwist
