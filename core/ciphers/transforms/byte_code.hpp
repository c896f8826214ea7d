// The shared base of encodings that represent arbitrary bytes as text. Each encoding is implemented
// once, as a stream for each direction, which handles both short messages and whole files.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/kernels/kernels.hpp"
#include "core/recipe/key.hpp"

namespace untwist {

inline constexpr std::uint8_t kNoDigit = 0xFF;

/// Returns each character's position in any of the `alphabets`, or else `kNoDigit`.
constexpr auto digit_values(std::initializer_list<std::string_view> alphabets) {
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (const std::string_view alphabet : alphabets) {
    for (std::uint8_t next = 0; const char digit : alphabet) values[digit] = next++;
  }
  return values;
}

/// Returns the value of a hexadecimal digit in either case, or else `kNoDigit`.
inline std::uint8_t hex_value(char c) {
  static constexpr auto kValues = digit_values({"0123456789abcdef", "0123456789ABCDEF"});
  return kValues[static_cast<std::uint8_t>(c)];
}

/// Returns the byte that two hexadecimal digits stand for.
inline char hex_byte(char high, char low) {
  return static_cast<char>(hex_value(high) << 4 | hex_value(low));
}

/// A stream that records its error, and formats the error message only on request.
class CodeStream : public Stream {
 public:
  StreamError error() const final {
    const std::uint64_t at = fault_offset_.value_or(0);
    const auto position = fault_offset_ ? std::optional(at - std::min(at, offset_)) : std::nullopt;
    if (rule_.empty()) return {detail_, position};
    return {position ? invalid_character(at, detail_, rule_) : std::string(rule_), position};
  }

  /// A stream that is not given any kernels uses the fastest.
  void set_kernels(const Kernels& kernels) { kernels_ = &kernels; }

 protected:
  const Kernels& kernels() const { return kernels_ != nullptr ? *kernels_ : best_kernels(); }
  /// The offset in the message of the piece that is being written.
  std::uint64_t offset() const { return offset_; }
  /// Records that `write` has consumed all of `piece`, and returns true.
  bool accept(std::string_view piece) {
    offset_ += piece.size();
    return true;
  }
  /// Records that the first character of `text`, which is at `offset` in the message, violates
  /// `rule`, and returns false. The character must be in the current piece, or on the line with
  /// which that starts. The string that `rule` refers to must stay valid.
  bool fail_at(std::uint64_t offset, std::string_view text, std::string_view rule) {
    detail_ = first_character(text);
    fault_offset_ = offset;
    return fail(rule);
  }
  bool fail(std::string_view cause) {
    rule_ = cause;
    return false;
  }
  /// Does the same with a message that had to be formatted. `offset` is the place of the fault.
  bool fail_with(std::string cause, std::optional<std::uint64_t> offset = {}) {
    detail_ = std::move(cause);
    fault_offset_ = offset;
    return false;
  }

 private:
  const Kernels* kernels_ = nullptr;
  std::uint64_t offset_ = 0;
  std::optional<std::uint64_t> fault_offset_;
  std::string_view rule_;
  std::string detail_;  ///< The character that violates `rule_`, or else the error message.
};

/// A stream for a `Parser` that takes one character at a time. Its functions `take(c)` and `end()`
/// write bytes with `put`, and return the rule that the message violates, if there is one. They may
/// write `Parser::kGrowth` bytes for each character, apart from a few that were held back.
template <typename Parser>
class CharacterStream : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) final {
    to_ = out.room(Parser::kGrowth * piece.size() + kMaxHeld);
    std::string_view rule;
    std::size_t at = 0;
    while (at < piece.size() && (rule = parser().take(piece[at])).empty()) ++at;
    out.resize(to_ - out.data());
    return rule.empty() ? accept(piece) : fail_at(offset() + at, piece.substr(at), rule);
  }

  bool finish(Buffer& out) final {
    to_ = out.room(kMaxHeld);
    const std::string_view rule = parser().end();
    out.resize(to_ - out.data());
    return rule.empty() || fail(rule);
  }

 protected:
  void put(char byte) { *to_++ = byte; }
  void put(std::string_view bytes) { to_ = std::ranges::copy(bytes, to_).out; }

 private:
  friend Parser;
  CharacterStream() = default;

  static constexpr std::size_t kMaxHeld = 8;

  Parser& parser() { return static_cast<Parser&>(*this); }

  char* to_ = nullptr;
};

/// `Coder` is a `CodeStream` that is constructed from `Settings`. It may have these static members:
/// - `map_fast(messages, kernels, out)` is a faster way to transform messages of the usual form.
///   It takes as many as it can off the front of `messages`.
/// - `can_split` implements `Transform::can_split_stream`.
template <typename Coder, typename... Settings>
class ByteCodeTransform final : public Transform {
 public:
  explicit ByteCodeTransform(Settings... settings) : settings_(std::move(settings)...) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    bool all_good = true;
    for (std::span<Message> rest = messages.list; !rest.empty();) {
      if constexpr (requires { Coder::map_fast(rest, *messages.kernels, out); }) {
        // `map_fast` sums the sizes of all the messages that it is given, even if it stops at the
        // first. Small batches keep that from taking quadratic time.
        constexpr std::size_t kMaxAtOnce = 32;
        const std::size_t count = std::min(rest.size(), kMaxAtOnce);
        std::span<Message> left = rest.first(count);
        Coder::map_fast(left, *messages.kernels, out);
        rest = rest.subspan(count - left.size());
        if (left.empty()) continue;
      }
      const std::size_t start = out.size();
      auto coder = std::make_from_tuple<Coder>(settings_);
      coder.set_kernels(*messages.kernels);
      const bool good = coder.write(rest[0].text, out) && coder.finish(out);
      all_good &= end_result(rest[0], good, start, out);
      rest = rest.subspan(1);
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    auto coder = std::make_from_tuple<Coder>(settings_);
    Buffer ignored;
    return coder.write(message.text, ignored) && coder.finish(ignored) ? "" : coder.error().cause;
  }

  std::unique_ptr<Stream> stream(const Kernels& kernels) const override {
    auto coder =
        std::apply([](const auto&... each) { return std::make_unique<Coder>(each...); }, settings_);
    coder->set_kernels(kernels);
    return coder;
  }

  bool can_split_stream(std::string_view lines, std::uint64_t count,
                        const Kernels& kernels) const override {
    if constexpr (requires { Coder::can_split(lines, count, kernels); })
      return Coder::can_split(lines, count, kernels);
    return false;
  }

 private:
  std::tuple<Settings...> settings_;
};

/// The `parse_key` function for an encoding that has no key.
template <typename Encoding, typename Decoding>
Key byte_code_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode)
    return {options, std::make_shared<ByteCodeTransform<Encoding>>()};
  return {options, std::make_shared<ByteCodeTransform<Decoding>>()};
}

}  // namespace untwist
