#include "core/recipe/key_options.hpp"

#include <algorithm>
#include <range/v3/view/sliding.hpp>

#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unit.hpp"

namespace untwist {
namespace {

constexpr std::string_view kAlphabetAdvice =
    "write every symbol out, or use [:digit:], [:graph:] or [:print:]";

/// Returns the first substring, such as `a-z`, that looks like a character range and would include
/// symbols that are missing from `symbols`.
std::optional<std::string> apparent_range(std::string_view symbols) {
  const std::u32string codes = code_points(symbols);
  const auto kind = [](char32_t code) {
    if (unicode::is_letter(code)) return unicode::lowercase(code) == code ? 'a' : 'A';
    return code >= '0' && code <= '9' ? '0' : '?';
  };
  for (const auto window : codes | ranges::views::sliding(3)) {
    const char32_t first = window[0];
    const char32_t last = window[2];
    const bool alike = (kind(first) == kind(last) && kind(first) != '?') || codes.size() == 3;
    if (window[1] != '-' || !alike) continue;
    for (char32_t code = first; code < last; ++code) {
      if (codes.find(code) == std::u32string::npos)
        return unicode::utf8(first) + '-' + unicode::utf8(last);
    }
  }
  return std::nullopt;
}

/// Returns the letters that `value` stands for, which is `keyed:` and a word.
std::string keyed_letters(std::string_view value) {
  const std::string_view word = value.substr(kKeyedAlphabet.size());
  if (is_blank(word) || !std::ranges::all_of(word, [](char c) { return is_letter(c) || c == ' '; }))
    throw Failure("the alphabet {} needs a keyword made of the letters a to z, as in {}kryptos",
                  excerpt(value), kKeyedAlphabet);
  std::string letters;
  for (const char c : std::string(word) + Alphabet::latin().spelling()) {
    if (c != ' ' && letters.find(to_lower(c)) == std::string::npos) letters += to_lower(c);
  }
  return letters;
}

/// Returns an alphabet, and caches the most recent one for each thread. When each record has its
/// own key, this lets thousands of keys share one alphabet's tables.
Alphabet cached_alphabet(const std::string& symbols, Accents accents) {
  thread_local std::pair<std::string, Accents> last;
  thread_local std::optional<Alphabet> alphabet;
  if (!alphabet || last.first != symbols || last.second != accents) {
    alphabet = Alphabet(symbols, accents);
    last = {symbols, accents};
  }
  return *alphabet;
}

}  // namespace

KeyOptions::KeyOptions(std::initializer_list<Entry> entries) {
  for (const Entry& entry : entries) values_[&entry.parameter] = entry.value;
}

const KeyOptions::Value& KeyOptions::operator[](const Parameter& parameter) const {
  static const Value none;
  const auto found = values_.find(&parameter);
  return found == values_.end() ? none : found->second;
}

std::vector<const Parameter*> KeyOptions::given() const {
  std::vector<const Parameter*> parameters;
  for (const auto& [parameter, value] : values_) {
    if (value) parameters.push_back(parameter);
  }
  return parameters;
}

const Parameter* KeyOptions::key_parameter() const {
  for (const auto& [parameter, value] : values_) {
    if (value && parameter->gives_key) return parameter;
  }
  return nullptr;
}

std::string_view KeyOptions::key_text() const {
  const Value& key = (*this)[parameter::key];
  return key ? *key : std::string_view();
}

const LanguageModel* KeyOptions::language() const {
  const Value& lang = (*this)[parameter::lang];
  const Value& model = (*this)[parameter::model];
  if (lang && model)
    throw Failure("give {} or {}, not both", parameter::lang.ref(), parameter::model.ref());
  if (model && !own_model) throw Failure("the model {} has not been read", excerpt(*model));
  if (!lang) return own_model.get();
  choice_index(parameter::lang);
  return &built_in_model(*lang);
}

void KeyOptions::forget_language() {
  values_.erase(&parameter::lang);
  values_.erase(&parameter::model);
  own_model.reset();
}

Alphabet KeyOptions::symbols() const {
  const Value& alphabet = (*this)[parameter::alphabet];
  if (!alphabet) {
    const LanguageModel* chosen = language();
    return chosen == nullptr ? Alphabet::latin()
                             : cached_alphabet(chosen->letters().spelling(), accents);
  }
  if (alphabet == "[:digit:]") return Alphabet::range('0', '9');
  if (alphabet == "[:graph:]") return Alphabet::range('!', '~');
  if (alphabet == "[:print:]") return Alphabet::range(' ', '~');
  if (alphabet->starts_with(kKeyedAlphabet))
    return cached_alphabet(keyed_letters(*alphabet), accents);
  try {
    return cached_alphabet(*alphabet, accents);
  } catch (const Failure& failure) {
    if (alphabet->find("[:") == std::string::npos && !apparent_range(*alphabet)) throw;
    throw Failure("{}, and ranges are not expanded; {}", failure.what(), kAlphabetAdvice);
  }
}

void KeyOptions::refuse_long_units(std::string_view reason) const {
  if (unit() != Unit::line)
    throw Failure("{} cannot be used, since {}", parameter::unit.ref((*this)[parameter::unit]),
                  reason);
}

std::vector<KeyWarning> KeyOptions::warnings() const {
  const Value& alphabet = (*this)[parameter::alphabet];
  const auto range = alphabet ? apparent_range(*alphabet) : std::nullopt;
  if (!range) return {};
  return {{&parameter::alphabet, fmt::format("'{}' means those three symbols, not a range; {}",
                                             *range, kAlphabetAdvice)}};
}

std::size_t KeyOptions::choice_index(const Parameter& parameter) const {
  const std::vector<std::string_view> choices = split(parameter.value, '|');
  const std::string& value = *(*this)[parameter];
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return found - choices.begin();
  throw Failure("{} takes {}, not {}", parameter.ref(), joined_list(choices, "or"), excerpt(value));
}

void KeyOptions::set_choice_index(const Parameter& parameter, std::size_t index) {
  values_[&parameter] = split(parameter.value, '|').at(index);
}

}  // namespace untwist
