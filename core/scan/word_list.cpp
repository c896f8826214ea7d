#include "core/scan/word_list.hpp"

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

namespace untwist {

std::string in_case(std::string_view text, char32_t (*convert)(char32_t)) {
  std::string converted;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    converted +=
        utf8_length(character) > 0 ? unicode::utf8(convert(code_point(character))) : character;
  }
  return converted;
}

WordList::WordList(std::span<const std::string> words) {
  for (const std::string& word : words) {
    if (word.empty() || !is_utf8(word))
      throw Failure("{} takes a word in UTF-8, not {}", option_ref("find"), excerpt(word));
    words_.push_back(in_case(word, unicode::lowercase));
  }
  std::ranges::stable_sort(words_, std::greater(), &std::string::size);
}

std::size_t WordList::longest_in(std::string_view text) const {
  std::string lower(text);
  if (is_ascii(text)) {
    std::ranges::transform(lower, lower.begin(), to_lower);
  } else {
    lower = in_case(text, unicode::lowercase);
  }
  const auto found = std::ranges::find_if(
      words_, [&](const std::string& word) { return lower.find(word) != std::string::npos; });
  return found == words_.end() ? 0 : found->size();
}

bool WordList::occurs_under_xor(std::string_view bytes) const {
  constexpr int kCaseBit = 0x20;
  return std::ranges::any_of(words_, [&](const std::string& word) {
    for (std::size_t at = 0; at + word.size() <= bytes.size(); ++at) {
      const auto is_same = [flipped = bytes[at] ^ word[0]](char wanted, char byte) {
        return ((wanted ^ byte ^ flipped) & ~kCaseBit) == 0;
      };
      if (std::ranges::equal(word, bytes.substr(at, word.size()), is_same)) return true;
    }
    return false;
  });
}

}  // namespace untwist
