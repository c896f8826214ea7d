#include "core/crack/solvers/substitution/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/rivals/rival.hpp"
#include "core/crack/solvers/crib_places.hpp"
#include "core/crack/solvers/local_search.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// Returns the distinct partial keys for the positions where the ciphertext has the same pattern of
/// repeated symbols as the crib.
std::vector<Pins> crib_pins(const Crib& crib, const Tokens& tokens, const Pins& known) {
  std::vector<Pins> all;
  for (const std::vector<Constraint>& place : crib_places(crib, tokens)) {
    Pins pins = known;
    const auto fits = [&](const Constraint& constraint) {
      int& pin = pins[tokens.list[constraint.token].number];
      if (pin < 0 && std::ranges::count(pins, constraint.plain) == 0) pin = constraint.plain;
      return pin == constraint.plain;
    };
    if (std::ranges::all_of(place, fits) && std::ranges::count(all, pins) == 0)
      all.push_back(std::move(pins));
  }
  return all;
}

class AlphabetSearch {
 public:
  AlphabetSearch(const Task& task, const Tokens& tokens, KeyedSide keyed, const Pins& known)
      : task_(task),
        tokens_(tokens),
        alphabet_(*tokens.alphabet),
        text_(tokens, *task.context.model, keyed, known),
        ciphertext_(tokens.text, *task.context.kernels),
        search_(task, std::bind_front(&AlphabetSearch::exact_bits, this)) {
    std::vector<Optimum> words;
    for (const Arrangement& key : text_.try_dictionary(alphabet_))
      words.push_back({key, fine_cost(key, text_.size())});
    std::ranges::stable_sort(words, {}, &Optimum::cost);
    search_.visit(words);
  }

  /// Anneals from random keys that agree with one of `places`, and then explores around the
  /// results. Returns whether the best key makes the text cheaper than random letters are.
  bool solve(const std::vector<Pins>& places) {
    const std::size_t length = std::min<std::size_t>(text_.size(), tuning::kAnnealedSymbols);
    // A short text has more local optima, and gets more runs in the same time.
    const std::size_t runs = tuning::kAnnealingBudget / std::max<std::size_t>(length, 40);
    const Budget budget{.runs = std::max(runs, places.size()),
                        .agreeing = places.size() > 1 ? runs : tuning::kAgreeingRuns + 1};
    search_.visit(best_of_runs(task_, budget, [&](std::size_t run, Random& random) {
      return run_from(places[run % places.size()], length, random);
    }));
    if (!is_readable_ && task_.context.is_unaided_guess()) return false;
    const auto neighbours = [&](const Arrangement& key) {
      std::vector<Arrangement> keys;
      for (const Arrangement& other : exchanges(key)) {
        if (text_.is_allowed(other)) keys.push_back(text_.completed(other));
      }
      return keys;
    };
    search_.explore(
        neighbours, [&](const auto& key) { return fine_cost(key, text_.size()); }, SIZE_MAX,
        tuning::kExploredKeys * std::min(1.0, 100.0 / static_cast<double>(text_.size() + 1)));
    return is_readable_;
  }

  /// Returns the best keys. All the others that were visited make the first one uncertain.
  std::vector<FoundKey> keys() const {
    const auto& [best_bits, best] = *search_.visited().begin();
    const double caution_bits = understated_bits();
    std::vector<FoundKey> found;
    std::vector<double> odds_against(best.size());  // The odds against each plaintext symbol.
    for (const auto& [bits, key] : search_.visited()) {
      if (found.size() < task_.wanted)
        found.push_back({text_.spelled_key(key, alphabet_), text_.key_bits(key)});
      if (key == best) continue;
      const double odds = odds_of(best_bits - bits + caution_bits);
      found[0].uncertainty.odds += odds;
      for (std::size_t i = 0; i < best.size(); ++i)
        odds_against[best[i]] += key[i] != best[i] && text_.counts()[i] > 0 ? odds : 0;
    }
    if (!text_.has_keyword(best)) add_arbitrary_letters(best, found[0].uncertainty, odds_against);
    found[0].uncertainty.warning = uncertain_letters(odds_against);
    return found;
  }

 private:
  bool is_spaced() const { return tokens_.table == &task_.context.model->spaced(); }

  /// Adds the parts of `key` that the scores cannot determine.
  void add_arbitrary_letters(const Arrangement& key, Uncertainty& uncertainty,
                             std::vector<double>& odds_against) const {
    const bool has_free_symbols = std::ranges::count(text_.counts(), 0) > 1;
    for (std::size_t i = 0; i < key.size(); ++i) {
      const bool is_unseen = has_free_symbols && text_.counts()[i] == 0;
      if (is_unseen) uncertainty.unseen_letters.emplace_back(alphabet_.spelling(key[i]));
      // A letter that occurs only in identifiers is not scored, so its key is arbitrary too.
      const bool occurs = std::ranges::count(tokens_.list, i, &Token::number) > 0;
      if (!occurs || !(is_unseen || is_guessed_mark(i, key[i]))) continue;
      uncertainty.odds += 1;
      odds_against[key[i]] += 1;
    }
  }

  /// Whether `plain` is one of several digits or punctuation marks in the alphabet, and was not
  /// given for `symbol`. The scores cannot tell which of those it should be.
  bool is_guessed_mark(std::size_t symbol, int plain) const {
    const auto is_mark = [](char c) { return is_printable(c) && c != ' ' && !is_letter(c); };
    return !text_.is_known(symbol) && is_mark(alphabet_.spelling(plain)[0]) &&
           std::ranges::count_if(alphabet_.spelling(), is_mark) > 1;
  }

  /// Returns by how much the scores of this text understate the keys that compete with the best.
  double understated_bits() const {
    const std::size_t symbols = std::ranges::count_if(
        tokens_.list, [&](const Token& token) { return tokens_.is_evidence(token); });
    if (symbols < tuning::kShortCryptogram) return tuning::kShortCryptogramBits;
    const double unspaced = tuning::kUnspacedCryptogramBits / static_cast<double>(symbols);
    return is_spaced() ? 0 : std::min(unspaced, tuning::kShortCryptogramBits);
  }

  int fine_cost(const Arrangement& key, std::size_t length) const {
    return is_spaced() ? text_.cost<LexiconScorer>(key, length)
                       : text_.cost<LongGramScorer>(key, length);
  }

  // Anneals with quadgrams first, which are faster and give a smoother landscape, and then refines
  // the result with the longer n-grams and the words.
  Optimum run_from(const Pins& pins, std::size_t length, Random& random) const {
    Arrangement key = random_order(pins.size(), random);
    Arrangement unpinned;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (pins[i] >= 0) std::swap(key[i], *std::ranges::find(key, pins[i]));
      if (pins[i] < 0) unpinned.push_back(i);
    }
    const auto absent =
        std::ranges::stable_partition(unpinned, [&](auto i) { return text_.counts()[i] > 0; });
    const std::size_t present = unpinned.size() - absent.size();
    const auto exchange = [&](Arrangement& changed, RandomDigits& digits) {
      if (present > 0)
        std::swap(changed[unpinned[digits.below(present)]],
                  changed[unpinned[digits.below(unpinned.size())]]);
    };
    const std::size_t pairs = present * unpinned.size();
    const double temperature = 2 + static_cast<double>(length) / 20;
    const Schedule rough{
        .steps = 10 * pairs, .first_temperature = temperature, .last_temperature = temperature / 2};
    const Schedule fine{
        .steps = 5 * pairs, .first_temperature = 0.8 * temperature, .last_temperature = 0};
    const Optimum near = anneal(std::move(key), rough, random, exchange, [&](const auto& each) {
      return text_.cost<QuadgramScorer>(each, length);
    });
    const Optimum best = anneal(near.key, fine, random, exchange,
                                [&](const auto& each) { return fine_cost(each, length); });
    return {text_.completed(best.key), best.cost};
  }

  double exact_bits(const Arrangement& key) {
    const std::string_view plaintext = ciphertext_.map(
        *substitution_transform(alphabet_, Indices(key.begin(), key.end()), Direction::encode));
    const Score score = score_with_cribs(task_.context, task_.node, plaintext, Depth::exact).first;
    is_readable_ |= score.saved() > text_.key_bits(key);
    return score.bits + text_.key_bits(key);
  }

  std::string uncertain_letters(const std::vector<double>& odds_against) const {
    constexpr std::size_t kMaxNamed = 6;
    const double worth_naming =
        std::min(std::ranges::max(odds_against) / 2, 1 - tuning::kSureConfidence);
    std::vector<std::string> names;
    for (int i = 0; i < alphabet_.size(); ++i) {
      if (odds_against[i] > worth_naming) names.push_back(excerpt(alphabet_.spelling(i)));
    }
    if (names.empty()) return {};
    const std::vector<std::string_view> views(names.begin(), names.end());
    return fmt::format("{} uncertain; give more text, or a known word with {}",
                       names.size() > kMaxNamed ? "many letters are"
                       : names.size() == 1      ? "the letter " + names[0] + " is"
                                           : "the letters " + joined_list(views, "and") + " are",
                       option_ref("crib"));
  }

  const Task& task_;
  const Tokens& tokens_;
  const Alphabet& alphabet_;
  Cryptogram text_;
  TextMapper ciphertext_;
  LocalSearch search_;
  bool is_readable_ = false;
};

/// Whether the words of `text` are separated by an unusual character, and seldom by a space. The
/// cipher has then probably changed more than the letters.
bool has_odd_separator(const Tokens& tokens) {
  const auto is_usual = [](char c) { return c == ' ' || c == '_' || c == '\t'; };
  const auto usual = std::ranges::count_if(tokens.text, is_usual);
  const auto odd = std::ranges::count_if(tokens.text, [&](char c) {
    return is_printable(c) && !is_letter(c) && !is_digit(c) && !is_usual(c);
  });
  return tokens.alphabet->folds_case() && odd > 5 * usual && 12 * odd > std::ssize(tokens.text);
}

}  // namespace

std::vector<FoundKey> find_alphabets(const Task& task, std::string_view text,
                                     const Alphabet& alphabet, KeyedSide keyed, Pins known) {
  constexpr std::size_t kMinSymbols = 30;
  const SearchContext& context = task.context;
  const std::string excerpt = informative_excerpt(text, alphabet);
  known.resize(alphabet.size(), -1);
  std::vector<FoundKey> found;
  // Gaps that look like word boundaries may have been inserted to mislead.
  for (const bool with_gaps : {true, false}) {
    const Tokens tokens(excerpt, *context.model, alphabet, with_gaps);
    // If the cipher is a guess, skip a text that is too short to outweigh the key's cost, or whose
    // index of coincidence is too low. A substitution preserves that index.
    if (context.is_unaided_guess() && alphabet.folds_case() &&
        (tokens.list.size() < kMinSymbols || !tokens.has_high_coincidence()))
      break;
    AlphabetSearch search(task, tokens, keyed, known);
    const bool is_readable = search.solve({known});
    if (task.crib() != nullptr) {
      if (const std::vector<Pins> places = crib_pins(*task.crib(), tokens, known); !places.empty())
        search.solve(places);
    }
    for (FoundKey& key : search.keys()) {
      // The neighbours of such a key have not been explored, so any of its letters may be wrong.
      if (context.is_unaided_guess() && !is_readable)
        key.uncertainty = {1, "many letters are uncertain; give more text, or a known word with " +
                                  option_ref("crib")};
      if (has_odd_separator(tokens))
        key.uncertainty = {1,
                           "the words are not separated by spaces, so the cipher may have changed "
                           "digits and punctuation too"};
      found.push_back(std::move(key));
    }
    if (is_readable || tokens.table != &context.model->spaced() || tokens.list.size() < 100) break;
  }
  return found;
}

}  // namespace untwist
