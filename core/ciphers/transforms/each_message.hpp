// The simplest way to write a transform: as a function of one message.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "core/recipe/transform.hpp"
#include "core/text/text.hpp"

namespace untwist {

/// Says why a message is bad whose `character`, at byte offset `at`, breaks a `rule`.
inline std::string invalid_character(std::uint64_t at, std::string_view character,
                                     std::string_view rule) {
  return fmt::format("character {} of the message is {}; {}", at + 1, excerpt(character), rule);
}

inline std::string invalid_character(std::string_view text, std::size_t at, std::string_view rule) {
  return invalid_character(at, first_character(text.substr(at)), rule);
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
  /// Appends the result. Returns false for a bad message, and what it appended is then dropped.
  virtual bool map(std::string_view text, Buffer& out) const = 0;
};

}  // namespace untwist
