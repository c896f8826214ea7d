#include "core/crack/solvers/substitution/cryptogram.hpp"

#include <algorithm>

#include "core/language/punctuation.hpp"

namespace untwist {

std::string informative_excerpt(std::string_view text, const Alphabet& alphabet) {
  constexpr int kEnough = 8;
  const std::size_t around = 12 * alphabet.spelling(0).size();
  const auto start_near = [&](std::size_t at) {
    while (at < text.size() && is_continuation(text[at])) ++at;
    return at;
  };
  std::string excerpt(text.substr(0, start_near(kCrackSample)));
  std::vector<int> counts(alphabet.size());
  for (std::size_t at = 0, taken = excerpt.size(); at < text.size(); ++at) {
    const int symbol = alphabet.at(text, at).index;
    if (symbol < 0 || ++counts[symbol] > kEnough || at < taken) continue;
    const std::size_t from = std::max(start_near(at - around), taken);
    if (from > taken) excerpt += '\n';
    taken = start_near(at + around);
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
    symbols_.push_back(table_->symbol(model.letter_at(alphabet.spelling(i), 0)));
    surcharges_.push_back(surcharge_of(model, alphabet.spelling(i)));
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
