#include "core/text/alphabet.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

using Cases = WideSymbols::Cases;

constexpr std::string_view kLatin = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view kRule = "it must consist of distinct printable characters";

std::u32string codes_of(std::string_view symbols, Accents accents) {
  if (symbols.empty()) throw Failure("the alphabet is empty; {}", kRule);
  std::u32string codes;
  for (std::size_t at = 0, size = 0; at < symbols.size(); at += size) {
    size = utf8_length(symbols.substr(at));
    const std::string symbol(symbols.substr(at, size));
    // A byte-order mark would be dropped at the start of a line.
    if (symbol == kByteOrderMark) throw Failure("the alphabet has a byte-order mark; {}", kRule);
    if (symbol.empty() || escaped(symbol) != symbol)
      throw Failure("the alphabet has {}; {}", character_at(symbols, at), kRule);
    const char32_t code = code_point(symbol);
    const bool may_join = accents == Accents::compose && at > 0 && unicode::is_mark(code);
    const auto joined =
        may_join ? unicode::composed(unicode::utf8(codes.back()) + symbol) : std::nullopt;
    if (joined) codes.pop_back();
    codes += joined.value_or(code);
  }
  return codes;
}

std::optional<char32_t> repeated_in(std::u32string codes) {
  std::ranges::sort(codes);
  const auto first = std::ranges::adjacent_find(codes);
  return first == codes.end() ? std::nullopt : std::optional(*first);
}

/// Returns both cases of each symbol. Returns nullopt unless all symbols are letters whose case can
/// be preserved under any substitution among them.
std::optional<std::vector<Cases>> cases_of(std::u32string_view codes) {
  const auto has = [&](char32_t code) { return codes.find(code) != std::u32string_view::npos; };
  const bool is_turkic = has(U'ı') || has(U'İ');
  std::vector<Cases> all;
  std::u32string forms;
  for (const char32_t code : codes) {
    const char32_t small = is_turkic && code == U'I' ? U'ı' : unicode::lowercase(code);
    const char32_t capital = is_turkic && small == U'i' ? U'İ' : unicode::uppercase(small);
    if (!unicode::is_letter(code) || (code != small && code != capital)) return std::nullopt;
    all.push_back({small, capital});
    forms += small;
    if (capital != small) forms += capital;
  }
  const bool are_alike = forms.size() == codes.size() || forms.size() == 2 * codes.size();
  return are_alike && !repeated_in(forms) ? std::optional(all) : std::nullopt;
}

}  // namespace

Alphabet::Alphabet(std::string_view symbols, Accents accents)
    : is_latin_(std::ranges::equal(symbols, kLatin, {}, to_lower)) {
  const std::u32string codes = codes_of(symbols, accents);
  if (const auto code = repeated_in(codes))
    throw Failure("the alphabet repeats '{}'; {}", unicode::utf8(*code), kRule);
  size_ = static_cast<int>(codes.size());
  std::vector<Cases> cases = cases_of(codes).value_or(std::vector<Cases>());
  folds_case_ = !cases.empty();
  while (cases.size() < codes.size()) cases.push_back({codes[cases.size()], codes[cases.size()]});

  if (!std::ranges::all_of(symbols, is_printable)) {
    wide_ = std::make_shared<const WideSymbols>(cases, accents);
    return;
  }
  for (int index = 0; const auto [small, capital] : cases) {
    symbols_.bytes[index++] = static_cast<std::uint8_t>(small);
    ordinals_.set(static_cast<char>(small), index);
    ordinals_.set(static_cast<char>(capital), index);
    ascii_set_.add(static_cast<char>(small));
    ascii_set_.add(static_cast<char>(capital));
  }
}

const Alphabet& Alphabet::latin() {
  static const Alphabet letters(kLatin);
  return letters;
}

Alphabet Alphabet::range(char first, char last) {
  std::string symbols(last - first + 1, '\0');
  std::iota(symbols.begin(), symbols.end(), first);
  return Alphabet(symbols);
}

Indices Alphabet::indices_in(std::string_view text) const {
  Indices indices;
  indices.reserve(text.size());
  for_each_in(text, [&](int index) { indices.push_back(index); });
  return indices;
}

std::string_view Alphabet::spelling(int index) const {
  if (is_ascii()) return {reinterpret_cast<const char*>(&symbols_.bytes[index]), 1};
  const WideSymbols::Spelling& small = wide_->spelling(index, false);
  return {small.bytes.data(), small.size};
}

std::string Alphabet::spelling() const {
  std::string symbols;
  for (int index = 0; index < size_; ++index) symbols += spelling(index);
  return symbols;
}

}  // namespace untwist
