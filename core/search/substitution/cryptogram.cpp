#include "core/search/substitution/cryptogram.hpp"

#include <algorithm>

#include "core/language/costs.hpp"

namespace untwist {

std::string telling_excerpt(std::string_view text, const Alphabet& alphabet) {
  constexpr std::size_t kStart = kCrackSample / 2;
  constexpr std::size_t kAround = 12;
  constexpr int kEnough = 8;
  std::string excerpt(text.substr(0, kStart));
  std::vector<int> counts(alphabet.size());
  for (std::size_t at = 0, taken = kStart; at < text.size(); ++at) {
    const int symbol = alphabet.number(text[at]);
    if (symbol < 0 || ++counts[symbol] > kEnough || at < taken) continue;
    const std::size_t from = std::max(at - kAround, taken);
    if (from > taken) excerpt += '\n';
    taken = at + kAround;
    excerpt += text.substr(from, taken - from);
  }
  return excerpt;
}

Cryptogram::Cryptogram(const Tokens& tokens, const LanguageModel& model, Keyed keyed)
    : model_(&model), table_(tokens.table), keyed_(keyed), counts_(tokens.alphabet->size()) {
  constexpr std::size_t kLongestRepeat = 7;
  const Alphabet& alphabet = *tokens.alphabet;
  const std::size_t size = alphabet.size();
  for (std::size_t idle = 0; const Token& token : tokens.list) {
    idle = token.counts ? 0 : idle + 1;
    if (idle == kLongestRepeat + 1) numbers_.push_back(size + table_->unknown());
    if (idle > kLongestRepeat) continue;
    numbers_.push_back(token.number);
    if (tokens.is_keyed(token)) ++counts_[token.number];
  }
  plain_key_bits_ = bits_of_order(size - std::ranges::count(counts_, 0), size);

  for (std::size_t symbol = 0; symbol < table_->symbols(); ++symbol)
    images_[size + symbol] = symbol;
  for (int i = 0; i < alphabet.size(); ++i) {
    const Character letter = model.letters().at(alphabet.spelling(i), 0);
    symbols_.push_back(table_->symbol(letter));
    const int for_case = letter.capital ? case_cost(true, 0) : 0;
    surcharges_.push_back(letter.is_symbol() ? for_case : gap_cost(alphabet.symbol(i)));
  }
  if (std::ranges::max(surcharges_) == 0) surcharges_.clear();
}

Arrangement Cryptogram::keyed_alphabet(const Arrangement& key) const {
  const bool is_plain = keyed_ == Keyed::plain_side;
  Arrangement order = is_plain ? key : places_in(key);
  std::vector<bool> is_unused(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) is_unused[is_plain ? key[i] : i] = counts_[i] == 0;
  std::vector<bool> is_free = is_unused;
  for (std::size_t last = 0; std::uint8_t& symbol : order) {
    if (is_unused[symbol]) {
      while (!is_free[last]) last = (last + 1) % order.size();
      is_free[symbol = last] = false;
    }
    last = symbol;
  }
  return order;
}

double Cryptogram::key_bits(const Arrangement& key) const {
  return std::min(plain_key_bits_, bits_as_keyword(keyed_alphabet(key)) + 2);
}

}  // namespace untwist
