#include "core/crack/solvers/substitution/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/crack/solvers/anneal.hpp"
#include "core/crack/solvers/substitution/cryptogram.hpp"

namespace untwist {
namespace {

/// A partial key: the plaintext symbols that a crib fixes, with -1 for the others.
using Pins = std::vector<int>;

/// Returns the distinct partial keys for the positions where the ciphertext has the same pattern of
/// repeated symbols as the crib.
std::vector<Pins> crib_pins(const Crib& crib, const Tokens& tokens) {
  const Alphabet& alphabet = *tokens.alphabet;
  const Indices plain = alphabet.indices_in(crib.text());
  std::vector<int> cipher;
  for (const Token& token : tokens.list) {
    if (tokens.is_keyed(token)) cipher.push_back(token.number);
  }
  std::vector<Pins> all;
  for (std::size_t start = 0; start + plain.size() <= cipher.size(); ++start) {
    Pins pins(alphabet.size(), -1);
    const auto fits = [&, at = start](int symbol) mutable {
      int& pin = pins[cipher[at++]];
      if (pin < 0 && std::ranges::count(pins, symbol) == 0) pin = symbol;
      return pin == symbol;
    };
    if (std::ranges::all_of(plain, fits) && std::ranges::count(all, pins) == 0)
      all.push_back(std::move(pins));
  }
  return all;
}

class AlphabetClimber {
 public:
  AlphabetClimber(const SearchContext& context, const Task& task, const Tokens& tokens, Keyed keyed)
      : context_(context),
        task_(task),
        alphabet_(*tokens.alphabet),
        text_(tokens, *context.model, keyed) {}

  /// Returns the distinct local optima and the neighbours of the best one, best first.
  std::vector<Peak> solve(const std::vector<Pins>& places) const {
    const std::size_t length = std::min(text_.size(), kClimbed);
    const std::size_t runs = kTokensInAllRuns / std::max<std::size_t>(length, 40);
    const Budget budget{.runs = std::max(runs, places.size()),
                        .agreeing = places.size() > 1 ? runs : 4};
    std::vector<Peak> peaks = climb(context_, task_, budget, [&](std::size_t run, Random& random) {
      return run_from(places[run % places.size()], length, random);
    });
    peaks.resize(std::min<std::size_t>(peaks.size(), 8));
    for (Peak& peak : peaks) peak.cost = whole_cost(peak.key);
    const auto sort = [&] { std::ranges::stable_sort(peaks, {}, &Peak::cost); };
    sort();
    const Pins& pins = *std::ranges::find_if(places, [&](const Pins& each) {
      return std::ranges::equal(each, peaks[0].key,
                                [](int pin, int is) { return pin < 0 || pin == is; });
    });
    // A key that scores no better than noise is not worth the final hill climbing.
    const int noise_cost = units(std::log2(context_.model->letters().size()));
    if (context_.is_guess && text_.size() > length &&
        peaks[0].cost > noise_cost * std::ssize(text_))
      return peaks;
    for (int best = INT32_MAX; peaks[0].cost < best && !task_.executor.stop.stop_requested();
         sort()) {
      best = peaks[0].cost;
      add_neighbours(peaks[0].key, pins, peaks);
    }
    return peaks;
  }

  /// Converts local optima to keys. Each competitor is weighted by how much of the text it changes,
  /// so one uncertain rare letter in a long text lowers the confidence only slightly.
  std::vector<FoundKey> conclude(const std::vector<Peak>& peaks) const {
    // A competitor that changes this fraction of the text has full weight.
    constexpr double kWholeRival = 0.05;
    constexpr double kCaution = 1.5;  // Corrects for the model's overconfidence.
    const std::vector<int>& counts = text_.counts();
    const Arrangement& best = peaks[0].key;
    std::vector<Arrangement> seen{text_.keyed_alphabet(best)};
    std::vector<FoundKey> found{{spelled(keyword_of(seen[0]), alphabet_), text_.key_bits(best)}};
    std::vector<double> doubts(best.size());  // The uncertainty of each plaintext symbol.
    for (const Peak& peak : peaks) {
      const double odds = std::exp2(in_bits(peaks[0].cost - peak.cost) / kCaution);
      if (odds < 1e-3 && found.size() >= task_.puzzle.wanted) break;
      const Arrangement order = text_.keyed_alphabet(peak.key);
      if (std::ranges::count(seen, order) > 0) continue;
      seen.push_back(order);
      double changed = 0;
      for (std::size_t i = 0; i < best.size(); ++i) {
        if (peak.key[i] == best[i] || counts[i] == 0) continue;
        changed += counts[i];
        doubts[best[i]] += odds;
      }
      found[0].hidden_rivals += odds * std::min(changed / (kWholeRival * text_.size()), 1.0);
      if (found.size() < task_.puzzle.wanted)
        found.push_back({spelled(keyword_of(order), alphabet_), text_.key_bits(peak.key)});
    }
    found[0].unsettled = unsettled(doubts);
    return found;
  }

 private:
  /// The number of tokens used for annealing; more would only slow it down. The remaining tokens
  /// are used afterwards to determine the rare symbols.
  static constexpr std::size_t kClimbed = 300;
  /// The budget for all runs together. A short text has more local optima, and gets more runs in
  /// the same time.
  static constexpr std::size_t kTokensInAllRuns = 6000;

  int whole_cost(const Arrangement& key) const {
    return text_.cost<LongContext>(key, text_.size()) + units(text_.key_bits(key));
  }

  // Anneals with quadgrams first, which are faster and give a smoother landscape, and then refines
  // the result with the more accurate long n-grams.
  Peak run_from(const Pins& pins, std::size_t length, Random& random) const {
    Arrangement key = random_order(pins.size(), random);
    Arrangement loose;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (pins[i] >= 0) std::swap(key[i], *std::ranges::find(key, pins[i]));
      if (pins[i] < 0) loose.push_back(i);
    }
    const auto absent =
        std::ranges::stable_partition(loose, [&](auto i) { return text_.counts()[i] > 0; });
    const std::size_t present = loose.size() - absent.size();
    const auto exchange = [&](Arrangement& changed, Dice& dice) {
      if (present > 0)
        std::swap(changed[loose[dice.below(present)]], changed[loose[dice.below(loose.size())]]);
    };
    const std::size_t pairs = present * loose.size();
    const double heat = 2 + static_cast<double>(length) / 20;
    const Cooling rough{.steps = 10 * pairs, .first_heat = heat, .last_heat = heat / 2};
    const Cooling fine{.steps = 5 * pairs, .first_heat = 0.8 * heat, .last_heat = 0};
    const Peak near = anneal(std::move(key), rough, random, exchange,
                             [&](const auto& each) { return text_.cost<Context>(each, length); });
    return anneal(near.key, fine, random, exchange,
                  [&](const auto& each) { return text_.cost<LongContext>(each, length); });
  }

  void add_neighbours(Arrangement key, const Pins& pins, std::vector<Peak>& peaks) const {
    for (std::size_t one = 0; one < key.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        if (pins[one] >= 0 || pins[other] >= 0 || text_.counts()[one] + text_.counts()[other] == 0)
          continue;
        std::swap(key[one], key[other]);
        peaks.push_back({key, whole_cost(key)});
        std::swap(key[one], key[other]);
      }
    }
  }

  std::string unsettled(const std::vector<double>& doubts) const {
    constexpr double kWorthSaying = 0.05;
    constexpr std::size_t kMaxNamed = 6;
    std::vector<std::string> names;
    for (int i = 0; i < alphabet_.size(); ++i) {
      if (doubts[i] > kWorthSaying) names.push_back(excerpt(alphabet_.spelling(i)));
    }
    if (names.empty()) return {};
    const std::vector<std::string_view> views(names.begin(), names.end());
    return fmt::format("{} uncertain; give more text, or a known word with {}",
                       names.size() > kMaxNamed ? "many letters are"
                       : names.size() == 1      ? "the letter " + names[0] + " is"
                                           : "the letters " + joined_list(views, "and") + " are",
                       option_ref("crib"));
  }

  const SearchContext& context_;
  const Task& task_;
  const Alphabet& alphabet_;
  Cryptogram text_;
};

}  // namespace

std::vector<FoundKey> find_alphabets(const SearchContext& context, const Task& task,
                                     std::string_view text, const Alphabet& alphabet, Keyed keyed) {
  const std::string excerpt = telling_excerpt(text, alphabet);
  const Puzzle part{excerpt, context.model};
  std::vector<FoundKey> found;
  // Gaps that look like word boundaries may have been inserted to mislead.
  for (const bool with_gaps : {true, false}) {
    const Tokens tokens(part, alphabet, with_gaps);
    // If the cipher is a guess, skip a text that is too short to outweigh the key's cost, or whose
    // index of coincidence is too low. A substitution preserves that index.
    if (context.is_guess && alphabet.folds_case() &&
        (tokens.list.size() < 40 || !tokens.is_uneven(1)))
      break;
    std::vector<Pins> places;
    if (task.puzzle.crib != nullptr) places = crib_pins(*task.puzzle.crib, tokens);
    const AlphabetClimber climber(context, task, tokens, keyed);
    const std::vector<Peak> peaks = climber.solve({Pins(alphabet.size(), -1)});
    std::ranges::move(climber.conclude(peaks), std::back_inserter(found));
    if (!places.empty())
      std::ranges::move(climber.conclude(climber.solve(places)), std::back_inserter(found));
    constexpr int kClearCost = units(3.2);
    if (tokens.table != &context.model->spaced() || tokens.list.size() < 100 ||
        peaks[0].cost < kClearCost * std::ssize(tokens.list))
      break;
  }
  return found;
}

}  // namespace untwist
