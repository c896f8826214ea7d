#include "core/crack/solvers/periodic/keyed_alphabet.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "core/crack/candidate_set.hpp"
#include "core/crack/solvers/dictionary.hpp"
#include "core/crack/solvers/local_search.hpp"
#include "core/crack/solvers/periodic/mixed_columns.hpp"
#include "core/crack/solvers/periodic/shifts.hpp"
#include "core/language/costs.hpp"

namespace untwist {
namespace {

constexpr std::size_t kLetters = MixedColumns::kLetters;
constexpr std::size_t kShortestAnnealedColumn = 25;

/// `LocalSearch` takes this as one arrangement, with the order first.
struct AlphabetAndShifts {
  Arrangement order;
  Arrangement shifts;

  static AlphabetAndShifts from(const Arrangement& joined) {
    return {{joined.begin(), joined.begin() + kLetters}, {joined.begin() + kLetters, joined.end()}};
  }
  Arrangement joined() const {
    Arrangement all = order;
    all.insert(all.end(), shifts.begin(), shifts.end());
    return all;
  }
  /// Returns the equivalent key whose alphabet is rotated by `start` and decimated by `step`.
  AlphabetAndShifts read_from(std::size_t start, std::size_t step) const {
    AlphabetAndShifts other = *this;
    for (std::size_t i = 0; i < kLetters; ++i) {
      other.order[i] = order[(start + i * step) % kLetters];
      for (std::size_t column = 0; column < shifts.size(); ++column) {
        if (shifts[column] == i * step % kLetters) other.shifts[column] = i;
      }
    }
    return other;
  }
};

class KeyedSearch {
 public:
  KeyedSearch(const Task& task, const MixedColumns& text) : task_(task), text_(text) {}

  void run() {
    std::vector<Optimum> optima = task_.pass == 0 ? dictionary_orders() : text_.annealed(task_);
    for (Optimum& optimum : optima) {
      AlphabetAndShifts key{optimum.key, {}};
      text_.frequency_cost(key.order, key.shifts);
      optimum = {key.joined(), text_.cost(key.order, key.shifts)};
    }
    std::ranges::stable_sort(optima, {}, &Optimum::cost);
    LocalSearch search(task_, std::bind_front(&KeyedSearch::offer, this));
    search.visit(optima);
    const double noise_bits = score_text(*task_.context.model, task_.node.sample()).noise_bits;
    if (search.best_bits() >= noise_bits + 2 * tuning::kFinalistBits) return;
    search.explore(neighbours, [&](const Arrangement& joined) {
      const auto [order, shifts] = AlphabetAndShifts::from(joined);
      return text_.cost(order, shifts);
    });
  }

 private:
  std::vector<Optimum> dictionary_orders() {
    Arrangement shifts;
    const auto cost = [&](const Arrangement& order) { return text_.frequency_cost(order, shifts); };
    std::vector<Optimum> optima;
    for (DictionaryWord& found : best_words(Alphabet::latin(), cost)) {
      words_.emplace(found.order, found.word);
      optima.push_back({std::move(found.order), found.cost});
    }
    return optima;
  }

  /// The neighbours of a key exchange two letters of its alphabet, or change one shift.
  static std::vector<Arrangement> neighbours(const Arrangement& joined) {
    const AlphabetAndShifts key = AlphabetAndShifts::from(joined);
    std::vector<Arrangement> keys;
    for (const Arrangement& order : exchanges(key.order))
      keys.push_back(AlphabetAndShifts{order, key.shifts}.joined());
    for (const Arrangement& shifts : replacements(kLetters, key.shifts))
      keys.push_back(AlphabetAndShifts{key.order, shifts}.joined());
    return keys;
  }

  /// Returns the equivalent of `key` whose alphabet costs least, with that alphabet's keyword.
  std::pair<AlphabetAndShifts, FoundKey> simplest(const AlphabetAndShifts& key) const {
    if (const auto word = words_.find(key.order); word != words_.end())
      return {key, {std::string(word->second), tuning::kDictionaryWordBits}};
    std::pair<double, AlphabetAndShifts> best(HUGE_VAL, key);
    std::size_t equivalents = 0;
    for (std::size_t step = 1; step < kLetters; ++step) {
      for (std::size_t start = 0; std::gcd(step, kLetters) == 1 && start < kLetters;
           ++start, ++equivalents) {
        AlphabetAndShifts other = key.read_from(start, step);
        // Of the alphabets with about the same cost, the one with the shortest keyword is wanted.
        const double bits =
            bits_as_keyword(other.order) + static_cast<double>(keyword_of(other.order).size());
        if (bits < best.first) best = {bits, std::move(other)};
      }
    }
    const Arrangement& order = best.second.order;
    return {best.second,
            {spelled(keyword_of(order), Alphabet::latin()),
             std::min(bits_as_keyword(order) + 2,
                      bits_of_order(kLetters, kLetters) - std::log2(equivalents))}};
  }

  double offer(const Arrangement& joined) const {
    const auto [key, keyword] = simplest(AlphabetAndShifts::from(joined));
    Framing framing = framing_for(text_.stepping(), task_.context.options);
    framing.options[parameter::alphabet] = std::string(kKeyedAlphabet) + keyword.text;
    Arrangement letters;
    for (const std::uint8_t shift : key.shifts) letters.push_back(key.order[shift]);
    return offer_key(task_, framing,
                     {spelled(letters, Alphabet::latin()),
                      tuning::kCipherBits + keyword.bits + text_.stepping().bits +
                          periodic_key_bits(letters.size(), kLetters)});
  }

  const Task& task_;
  const MixedColumns& text_;
  WordsByKey words_;
};

/// Returns the likeliest period of the text with its best order, if that gives language.
std::optional<std::pair<MixedColumns, Arrangement>> readable_order(const Task& task,
                                                                   MixedAlphabet mixed) {
  std::vector<MixedColumns> texts = MixedColumns::likely(task, mixed);
  if (texts.empty() || texts[0].size() < kShortestAnnealedColumn * texts[0].period())
    return std::nullopt;
  Optimum best = texts[0].annealed(task)[0];
  if (in_bits(best.cost) > tuning::kProseBitsPerByte * static_cast<double>(texts[0].size()))
    return std::nullopt;
  return std::pair(std::move(texts[0]), std::move(best.key));
}

}  // namespace

void search_keyed_alphabet(const Task& task) {
  for (const MixedColumns& text : MixedColumns::likely(task, MixedAlphabet::both)) {
    if (task.pass > 0 && text.size() < kShortestAnnealedColumn * text.period()) continue;
    KeyedSearch(task, text).run();
    if (task.pass > 0) return;
  }
}

void propose_cipher_alphabet(const Task& task) {
  auto found = readable_order(task, MixedAlphabet::cipher);
  if (!found) return;
  const auto spell = [](const Arrangement& order) {
    return FoundKey{spelled(keyword_of(order), Alphabet::latin()),
                    bits_of_order(kLetters, kLetters)};
  };
  task.candidates.outer_keys.push_back({{task.context.options.known},
                                        std::move(found->second),
                                        spell,
                                        CipherKind::substitution,
                                        exchanges});
}

void propose_shifts_of_substitution(const Task& task) {
  const auto found = readable_order(task, MixedAlphabet::plain);
  if (!found) return;
  Arrangement shifts;
  found->first.frequency_cost(found->second, shifts);
  const auto spell = [](const Arrangement& key) {
    return FoundKey{spelled(key, Alphabet::latin()), periodic_key_bits(key.size(), kLetters)};
  };
  task.candidates.outer_keys.push_back({framing_for(found->first.stepping(), task.context.options),
                                        std::move(shifts), spell, CipherKind::substitution});
}

}  // namespace untwist
