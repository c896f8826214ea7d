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

Cryptogram::Cryptogram(const Tokens& tokens, const LanguageModel& model, KeyedSide keyed,
                       Pins known)
    : model_(&model),
      table_(tokens.table),
      keyed_(keyed),
      counts_(tokens.alphabet->size()),
      known_(std::move(known)) {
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
  std::size_t open = 0;
  for (std::size_t i = 0; i < size; ++i) open += counts_[i] > 0 && known_[i] < 0 ? 1 : 0;
  plain_key_bits_ = bits_of_order(open, std::ranges::count(known_, -1));

  for (std::size_t symbol = 0; symbol < table_->symbols(); ++symbol)
    images_[size + symbol] = symbol;
  for (int i = 0; i < alphabet.size(); ++i) {
    symbols_.push_back(table_->symbol(model.letter_at(alphabet.spelling(i), 0)));
    surcharges_.push_back(surcharge_of(model, alphabet.spelling(i)));
  }
  if (std::ranges::max(surcharges_) == 0) surcharges_.clear();
}

Arrangement Cryptogram::keyed_alphabet(const Arrangement& key) const {
  const bool is_plain = keyed_ == KeyedSide::plain_side;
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
  return std::min({plain_key_bits_, bits_as_keyword(keyed_alphabet(key)) + 2,
                   words_.contains(key) ? tuning::kDictionaryWordBits : HUGE_VAL});
}

bool Cryptogram::is_allowed(const Arrangement& key) const {
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (known_[i] < 0 || known_[i] == key[i]) continue;
    if (counts_[i] > 0 || counts_[places_in(key)[known_[i]]] > 0) return false;
  }
  return true;
}

std::vector<Arrangement> Cryptogram::try_dictionary(const Alphabet& alphabet) {
  constexpr std::size_t kScored = 40;
  Arrangement key(alphabet.size());
  const auto set_key = [&](const Arrangement& order) {
    if (keyed_ == KeyedSide::plain_side) key = order;
    for (std::size_t i = 0; keyed_ == KeyedSide::cipher_side && i < order.size(); ++i)
      key[order[i]] = i;
  };
  const auto start_cost = [&](const Arrangement& order) {
    set_key(order);
    return is_allowed(key) ? cost<QuadgramScorer>(key, std::min(size(), kScored)) : INT32_MAX;
  };
  std::vector<Arrangement> keys;
  for (const DictionaryWord& found : best_words(alphabet, start_cost)) {
    set_key(found.order);
    if (is_allowed(key) && words_.emplace(completed(key), found.word).second)
      keys.push_back(completed(key));
  }
  return keys;
}

std::string Cryptogram::spelled_key(const Arrangement& key, const Alphabet& alphabet) const {
  const auto word = words_.find(key);
  return word != words_.end() ? std::string(word->second)
                              : spelled(keyword_of(keyed_alphabet(key)), alphabet);
}

}  // namespace untwist
