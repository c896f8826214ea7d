#include "core/crack/known_letters.hpp"

#include "core/error.hpp"
#include "core/option_ref.hpp"
#include "core/text/text.hpp"

namespace untwist {

// A symbol may itself be a comma or an equals sign, so the entries are not simply split at those.
KnownLetters parse_known_letters(std::string_view text) {
  KnownLetters known;
  text = trim(text);
  do {
    const std::size_t sign = text.find('=', 1);
    std::string_view rest = sign < text.size() ? trim_front(text.substr(sign + 1)) : "";
    const std::string_view letter = rest.empty() ? rest : first_character(rest);
    rest.remove_prefix(letter.size());
    if (letter.empty() || (!rest.empty() && rest[0] != ',' && !is_blank(rest[0]))) {
      throw Failure("{} takes entries such as P=y,Q=e, each with one letter after the =, not {}",
                    option_ref("known"), excerpt(text));
    }
    const std::string_view symbol = trim(text.substr(0, sign));
    if (known.emplace(symbol, letter).first->second != letter)
      throw Failure("{} gives two different letters for {}", option_ref("known"), excerpt(symbol));
    text = trim_front(rest.substr(rest.empty() ? 0 : 1));
  } while (!text.empty());
  return known;
}

}  // namespace untwist
