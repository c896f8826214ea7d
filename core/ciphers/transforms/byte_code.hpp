// The common part of codes that write arbitrary bytes as text. Such a code is written once, as a
// stream in each direction, and that serves both short messages and whole files.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/ciphers/transforms/each_message.hpp"
#include "core/recipe/key.hpp"

namespace untwist {

/// A stream that remembers its fault, and puts it into words only when it is asked to.
class CodeStream : public Stream {
 public:
  StreamError error() const final {
    if (character_.empty()) return {std::string(rule_)};
    return {invalid_character(offset_ + position_, character_, rule_), position_};
  }

 protected:
  /// Ends a successful `write`.
  bool accept(std::string_view piece) {
    offset_ += piece.size();
    return true;
  }
  /// Fails because the character at `position` in `piece` breaks `rule`, which must stay valid.
  bool fail_at(std::string_view piece, std::size_t position, std::string_view rule) {
    character_ = first_character(piece.substr(position));
    position_ = position;
    return fail(rule);
  }
  bool fail(std::string_view cause) {
    rule_ = cause;
    return false;
  }

 private:
  std::uint64_t offset_ = 0;
  std::size_t position_ = 0;
  std::string character_;
  std::string_view rule_;
};

template <typename Coder>
class ByteCodeTransform final : public EachMessage {
 public:
  std::string why_bad(const Message& message) const override {
    Coder coder;
    Buffer ignored;
    return coder.write(message.text, ignored) && coder.finish(ignored) ? "" : coder.error().cause;
  }
  std::unique_ptr<Stream> stream() const override { return std::make_unique<Coder>(); }

 private:
  bool map(std::string_view text, Buffer& out) const override {
    Coder coder;
    return coder.write(text, out) && coder.finish(out);
  }
};

/// Serves as the `parse_key` of a code that has no key.
template <typename Encoding, typename Decoding>
Key byte_code_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode)
    return {options, std::make_shared<ByteCodeTransform<Encoding>>()};
  return {options, std::make_shared<ByteCodeTransform<Decoding>>()};
}

}  // namespace untwist
