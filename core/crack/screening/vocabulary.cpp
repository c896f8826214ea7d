#include "core/crack/screening/vocabulary.hpp"

#include <cstdint>
#include <functional>

#include "core/text/text.hpp"

namespace untwist {
namespace {

bool is_in_word(char c) { return is_letter(c) || static_cast<std::uint8_t>(c) >= 0x80; }

/// Removes the next word from `text`, along with whatever comes before it.
std::string_view take_word(std::string_view& text) {
  take_while(text, [](char c) { return !is_in_word(c); });
  return take_while(text, is_in_word);
}

std::size_t hash_of(std::string_view word) { return std::hash<std::string_view>()(word); }

}  // namespace

Vocabulary::Vocabulary(std::string_view text, std::size_t min_bytes)
    : min_bytes_(min_bytes), hashes_(text.size() / min_bytes) {
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if (word.size() >= min_bytes) hashes_.insert(hash_of(word));
  }
}

bool Vocabulary::occurs_in(std::string_view line) const {
  while (!line.empty()) {
    const std::string_view word = take_word(line);
    if (word.size() >= min_bytes_ && hashes_.contains(hash_of(word))) return true;
  }
  return false;
}

std::string words_of(std::string_view line) {
  std::string words;
  while (!line.empty()) words.append(take_word(line)) += ' ';
  return words;
}

}  // namespace untwist
