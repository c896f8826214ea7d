// The scalar loop for ciphers that replace symbols one at a time, used where no kernel applies.
#pragma once

#include <cstddef>
#include <cstring>
#include <string_view>

#include "core/recipe/transform.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// Appends the transformed `message` and an LF to `out`. Each symbol is replaced with the one at
/// `replace(index)`, preserving its case. Every other byte is copied, and `pass` is called with it.
template <typename Replace, typename Pass>
[[gnu::flatten]] void replace_symbols(const Alphabet& alphabet, Message& message, Buffer& out,
                                      Replace replace, Pass pass) {
  const std::string_view text = message.text;
  char* const start =
      out.room(text.size() * (alphabet.is_even() ? 1 : alphabet.wide().longest()) + 1);
  char* to = start;
  if (alphabet.is_ascii()) {
    for (const char c : text) {
      const int index = alphabet.number(c);
      if (index < 0) pass(c);
      *to++ = index < 0 ? c : alphabet.replace(c, replace(index));
    }
  } else {
    const WideSymbols& wide = alphabet.wide();
    for (std::size_t at = 0; at < text.size();) {
      const Character character = wide.at(text, at);
      if (character.is_symbol()) {
        const auto [bytes, size] = wide.spelling(replace(character.index), character.capital);
        std::memcpy(to, bytes.data(), bytes.size());
        to += size;
      } else {
        pass(*to++ = text[at]);
      }
      at += character.size;
    }
  }
  *to = kSeparator;
  message.result_size = to - start;
  out.resize(out.size() + message.result_size + 1);
}

template <typename Replace>
void replace_symbols(const Alphabet& alphabet, Message& message, Buffer& out, Replace replace) {
  replace_symbols(alphabet, message, out, replace, [](char /*c*/) {});
}

}  // namespace untwist
