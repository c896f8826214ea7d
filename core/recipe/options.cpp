#include "core/recipe/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unit.hpp"

namespace untwist {
namespace {

constexpr std::string_view kAlphabetAdvice =
    "write every symbol out, or use [:digit:], [:graph:] or [:print:]";

/// The first piece such as `a-z` whose writer seems to have meant symbols that are not there.
std::optional<std::string> seeming_range(std::string_view symbols) {
  const std::u32string codes = code_points(symbols);
  const auto kind = [](char32_t code) {
    if (unicode::is_letter(code)) return unicode::small(code) == code ? 'a' : 'A';
    return code >= '0' && code <= '9' ? '0' : '?';
  };
  for (std::size_t at = 0; at + 3 <= codes.size(); ++at) {
    const char32_t first = codes[at];
    const char32_t last = codes[at + 2];
    const bool alike = (kind(first) == kind(last) && kind(first) != '?') || codes.size() == 3;
    if (codes[at + 1] != '-' || !alike) continue;
    for (char32_t code = first; code < last; ++code) {
      if (codes.find(code) == std::u32string::npos)
        return unicode::utf8(first) + '-' + unicode::utf8(last);
    }
  }
  return std::nullopt;
}

/// Where each record has its own key, thousands of keys then share one alphabet's tables.
Alphabet remembered(const std::string& symbols, Accents accents) {
  thread_local std::pair<std::string, Accents> last;
  thread_local std::optional<Alphabet> alphabet;
  if (!alphabet || last.first != symbols || last.second != accents) {
    alphabet = Alphabet(symbols, accents);
    last = {symbols, accents};
  }
  return *alphabet;
}

}  // namespace

std::vector<std::pair<std::string_view, std::string>> KeyOptions::listed() const {
  std::vector<std::pair<std::string_view, std::string>> list;
  for (const auto& option : kKeyOptions<>) {
    if (const auto& value = this->*option.member) list.emplace_back(option.flag, *value);
  }
  return list;
}

const LanguageModel* KeyOptions::language() const {
  if (lang && model) throw Failure("give --lang or --model, not both");
  if (model && !own_model) throw Failure("the model {} has not been read", excerpt(*model));
  if (!lang) return own_model.get();
  place_of_word(&KeyOptions::lang);
  return &built_in_model(*lang);
}

void KeyOptions::forget_language() {
  lang.reset();
  model.reset();
  own_model.reset();
}

Alphabet KeyOptions::symbols() const {
  if (!alphabet) {
    const LanguageModel* chosen = language();
    return chosen == nullptr ? Alphabet::latin()
                             : remembered(chosen->letters().spelling(), accents);
  }
  if (alphabet == "[:digit:]") return Alphabet::range('0', '9');
  if (alphabet == "[:graph:]") return Alphabet::range('!', '~');
  if (alphabet == "[:print:]") return Alphabet::range(' ', '~');
  try {
    return remembered(*alphabet, accents);
  } catch (const Failure& failure) {
    if (alphabet->find("[:") == std::string::npos && !seeming_range(*alphabet)) throw;
    throw Failure("{}, with no ranges; {}", failure.what(), kAlphabetAdvice);
  }
}

void KeyOptions::refuse_long_units(std::string_view reason) const {
  if (choice(&KeyOptions::unit, Unit::line) != Unit::line)
    throw Failure("--unit {} cannot be used, since {}", *unit, reason);
}

std::vector<KeyWarning> KeyOptions::warnings() const {
  const auto range = alphabet ? seeming_range(*alphabet) : std::nullopt;
  if (!range) return {};
  return {{flag_of(&KeyOptions::alphabet),
           fmt::format("'{}' is those three symbols, and no range; {}", *range, kAlphabetAdvice)}};
}

std::size_t KeyOptions::place_of_word(Member option) const {
  const std::vector<std::string_view> words = split(row_of(option).value, '|');
  const std::string& given = *(this->*option);
  const auto found = std::ranges::find(words, given);
  if (found != words.end()) return found - words.begin();
  throw Failure("{} takes {}, not {}", flag_of(option), joined_list(words, "or"), excerpt(given));
}

void KeyOptions::set_word(Member option, std::size_t place) {
  this->*option = split(row_of(option).value, '|').at(place);
}

const OptionRow<KeyOptions>& row_of(KeyOptions::Member option) {
  return *std::ranges::find(kKeyOptions<>, option, &OptionRow<KeyOptions>::member);
}

}  // namespace untwist
