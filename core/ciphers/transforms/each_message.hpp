// A base class for the simplest kind of transform, which is a function of a single message.
#pragma once

#include <fmt/core.h>

#include <memory>
#include <string>
#include <string_view>

#include "core/recipe/key.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Formats the error for a message in which `character` violates `rule`. `index` counts from 0.
inline std::string invalid_character(std::uint64_t index, std::string_view character,
                                     std::string_view rule) {
  return fmt::format("character {} of the message is {}; {}", index + 1, excerpt(character), rule);
}

/// Does the same for the character at byte offset `at` of the message `text`.
inline std::string invalid_character(std::string_view text, std::size_t at, std::string_view rule) {
  return invalid_character(count_characters(text.substr(0, at)), first_character(text.substr(at)),
                           rule);
}

class EachMessage : public Transform {
 public:
  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const final {
    bool all_good = true;
    for (Message& message : messages.list) {
      const std::size_t start = out.size();
      all_good &= end_result(message, map(message.text, out), start, out);
    }
    return all_good;
  }

 private:
  /// Appends the result to `out`. Returns false for an invalid message, in which case the caller
  /// discards anything that was appended.
  virtual bool map(std::string_view text, Buffer& out) const = 0;
};

/// A transform that reads a message from start to end, and can say at which character it is bad.
class MessageParser : public EachMessage {
 public:
  std::string why_bad(const Message& message) const final {
    Buffer ignored;
    std::string_view rest = message.text;
    const std::string_view rule = parse(rest, ignored);
    return rule.empty() ? ""
                        : invalid_character(message.text, message.text.size() - rest.size(), rule);
  }

 private:
  bool map(std::string_view text, Buffer& out) const final { return parse(text, out).empty(); }

  /// Appends the result to `out`. For a bad message, it returns the violated rule, and removes from
  /// `text` all that comes before the offending character.
  virtual std::string_view parse(std::string_view& text, Buffer& out) const = 0;
};

/// The `parse_key` function for a code that has no key, and a transform for each direction.
template <typename Encoding, typename Decoding>
Key letter_code_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::encode) return {options, std::make_shared<Encoding>()};
  return {options, std::make_shared<Decoding>()};
}

}  // namespace untwist
