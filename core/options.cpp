#include "core/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

const KeyOption<KeyOptions>& row_of(KeyOptions::Member option) {
  return *std::ranges::find(kKeyOptions<>, option, &KeyOption<KeyOptions>::member);
}

}  // namespace

std::vector<std::pair<std::string_view, std::string>> KeyOptions::listed() const {
  std::vector<std::pair<std::string_view, std::string>> list;
  for (const auto& option : kKeyOptions<>) {
    if (const auto& value = this->*option.member) list.emplace_back(option.flag, *value);
  }
  return list;
}

Alphabet KeyOptions::symbols() const {
  if (!alphabet) return Alphabet::latin();
  const std::size_t at = std::ranges::find_if_not(*alphabet, is_printable) - alphabet->begin();
  if (at == alphabet->size()) return Alphabet(*alphabet);
  throw Failure("the alphabet has {}; --alphabet takes distinct printable ASCII characters",
                character_at(*alphabet, at));
}

std::size_t KeyOptions::place_of_word(Member option) const {
  const std::vector<std::string_view> words = split(row_of(option).value, '|');
  const std::string& given = *(this->*option);
  const auto found = std::ranges::find(words, given);
  if (found != words.end()) return found - words.begin();
  throw Failure("{} takes {}, not {}", flag_of(option), in_a_row(words, "or"), excerpt(given));
}

void KeyOptions::set_word(Member option, std::size_t place) {
  this->*option = split(row_of(option).value, '|').at(place);
}

std::string_view flag_of(KeyOptions::Member option) { return row_of(option).flag; }

}  // namespace untwist
