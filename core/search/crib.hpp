// Text that the plaintext is known to hold. Case, spaces and line ends do not count.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "core/text.hpp"

namespace untwist {

class Crib {
 public:
  explicit Crib(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }

  static bool is_space(char c) { return is_blank(c) || is_line_end(c); }

  /// The first piece of `plaintext` that matches. `space` is how that writes one.
  std::optional<std::string_view> find(std::string_view plaintext, char space = ' ') const {
    const auto counts = [space](char c) { return !is_space(c) && c != space; };
    const auto first = std::ranges::find_if(text_, counts);
    if (first == text_.end()) return plaintext.substr(0, 0);
    for (const char* start = plaintext.begin(); start != plaintext.end(); ++start) {
      auto wanted = first;
      for (const char* at = start; at != plaintext.end() && to_lower(*at) == to_lower(*wanted);) {
        wanted = std::find_if(wanted + 1, text_.end(), counts);
        if (wanted == text_.end()) return std::string_view(start, at + 1);
        at = std::find_if(at + 1, plaintext.end(), counts);
      }
    }
    return std::nullopt;
  }

 private:
  std::string text_;
};

}  // namespace untwist
