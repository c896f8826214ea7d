#include "core/crack/solvers/transposition/outer_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/analysis/coincidences.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/transposition/column_order.hpp"
#include "core/crack/tokens.hpp"
#include "core/language/costs.hpp"

namespace untwist {
namespace {

constexpr std::size_t kMinLetters = 80;
constexpr std::size_t kLongestInnerKey = 16;
constexpr std::size_t kMaxProposals = 3;
/// The annealer's costs are whole numbers, so a standard deviation counts as this many bits.
constexpr double kDeviationBits = 8;

/// Returns the texts to search, and whether their letters are as uneven as those of one alphabet.
std::pair<std::vector<MovedText>, bool> outer_texts(const Task& task, Move usual) {
  const LanguageModel& model = *task.context.model;
  const std::string_view sample = task.node.sample();
  // If the letter frequencies fit the language, no cipher is inside the transposition.
  if (has_usual_letters(sample, model, tuning::kOuterKeyLetterBits) ||
      !is_mostly_letters(sample, model))
    return {};
  std::vector<MovedText> texts = moved_texts(task, usual, false);
  std::erase_if(texts, [](const MovedText& moved) {
    std::size_t count = 0;
    for (const MovedText::Symbols& message : moved.messages) count += message.size();
    return count < kMinLetters;
  });
  return {std::move(texts), Tokens(sample, model, model.letters()).has_high_coincidence()};
}

/// Decodes each message of `moved` into `plain` with `decode`, and returns them as one sequence.
std::span<const std::uint8_t> decoded(const MovedText& moved, const auto& decode,
                                      MovedText::Symbols& plain) {
  plain.clear();
  for (const MovedText::Symbols& message : moved.messages) {
    plain.resize(plain.size() + message.size());
    decode(message, &plain[plain.size() - message.size()]);
  }
  return plain;
}

MovedText::Symbols joined(const MovedText& moved) {
  MovedText::Symbols all;
  decoded(moved, [](const auto& from, auto* to) { std::ranges::copy(from, to); }, all);
  return all;
}

/// Returns `excess` if it is clearly more than that of the text as it is, and otherwise 0.
double if_better(double excess, const MovedText& moved, std::size_t period) {
  const MovedText::Symbols all = joined(moved);
  const double own =
      std::max(Coincidences(all, 1).excess(all), Coincidences(all, period).excess(all));
  return excess > 1.1 * own + 2 ? excess : 0;
}

/// Returns the bits that an excess of coincidences is worth, if it is normally distributed.
double evidence_bits(double excess) { return excess > 0 ? excess * excess / (2 * std::log(2)) : 0; }

/// Proposes the `keys` with the most evidence. Half of it is discounted, because coincidences are
/// more variable than a normal distribution is.
void propose_best(const Task& task, std::vector<OuterKey> keys,
                  const std::vector<double>& excesses) {
  std::vector<double> costs(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    costs[i] = keys[i].spell(keys[i].key).bits - evidence_bits(excesses[i]) / 2;
  for (const std::size_t i : shortlist(costs, 0, kMaxProposals, kMaxProposals)) {
    if (costs[i] < std::min(0.0, 0.8 * std::ranges::min(costs)))
      task.candidates.outer_keys.push_back(std::move(keys[i]));
  }
}

std::vector<Arrangement> rotated_columns(Arrangement ranks) {
  std::vector<Arrangement> keys;
  while (keys.size() + 1 < ranks.size()) {
    std::ranges::rotate(ranks, ranks.begin() + 1);
    keys.push_back(ranks);
  }
  return keys;
}

/// A text at one grid width, under an inner key of one length.
struct GridAndPeriod {
  const MovedText* moved;
  Readout readout;
  std::size_t width;
  std::size_t period;

  /// Letters of one column that the same letter of the key enciphered are often equal, whatever the
  /// order of the columns is.
  double excess_in_columns() const {
    const MovedText::Symbols& message = moved->messages[0];
    const std::size_t rows = period / std::gcd(width, period);
    std::vector<std::uint32_t> classes(std::min(message.size(), 2 * Coincidences::kLongest));
    for (std::size_t at = 0; at < classes.size(); ++at) {
      classes[at] = readout == Readout::by_rows ? at % (width * rows)
                                                : at * width / message.size() * rows + at % rows;
    }
    return excess_within(message, classes);
  }

  Optimum run(Random& random) const {
    const Grid grid(*moved, readout, width);
    Coincidences coincidences(joined(*moved), period);
    MovedText::Symbols plain;
    const auto cost = [&](const Arrangement& ranks) {
      grid.decode(ranks, Coincidences::kLongest, plain);
      return -units(kDeviationBits * coincidences.excess(plain));
    };
    const Schedule schedule{.steps = width * width * std::min<std::size_t>(3 * width, 30),
                            .first_temperature = 0.55 * kDeviationBits,
                            .last_temperature = 0.25 * kDeviationBits};
    return anneal(random_order(width, random), schedule, random, move_columns, cost);
  }

  OuterKey outer_key(Arrangement ranks) const {
    return {moved->framing,           std::move(ranks), column_key,
            CipherKind::substitution, moved_columns,    rotated_columns};
  }
};

/// Returns the grids to anneal. For a simple substitution inside, that is every width. For a
/// repeating key, it is the few widths and periods whose columns have many coincidences.
std::vector<GridAndPeriod> likely_grids(const Task& task, const std::vector<MovedText>& texts,
                                        Readout readout, bool has_high_coincidence) {
  constexpr std::size_t kWidestAtFirst = 10;
  constexpr std::size_t kWidest = 20;
  constexpr std::size_t kMinRows = 20;
  constexpr std::size_t kMaxPeriodic = 12;
  constexpr double kLeastExcess = 4;
  std::vector<GridAndPeriod> grids;
  std::vector<GridAndPeriod> periodic;
  std::vector<double> costs;
  for (const MovedText& moved : texts) {
    const std::size_t size =
        std::max(moved.messages[0].size(), moved.messages.size() * moved.messages.back().size());
    const std::size_t widest = std::min({kWidest, task.context.options.max_key_length,
                                         size / kMinRows, moved.messages[0].size() / 2});
    for (std::size_t width = 2; width <= widest; ++width) {
      if (has_high_coincidence && (width <= kWidestAtFirst) == (task.pass == 0))
        grids.push_back({&moved, readout, width, 1});
      for (std::size_t period = 2; task.pass == 0 && period <= kLongestInnerKey; ++period) {
        periodic.push_back({&moved, readout, width, period});
        costs.push_back(-periodic.back().excess_in_columns());
      }
    }
  }
  for (const std::size_t i : shortlist(costs, 2, 1, kMaxPeriodic)) {
    if (-costs[i] > kLeastExcess) grids.push_back(periodic[i]);
  }
  return grids;
}

}  // namespace

void propose_column_orders(const Task& task, Readout readout) {
  const auto [texts, has_high_coincidence] = outer_texts(task, Move::letters);
  const std::vector<GridAndPeriod> grids = likely_grids(task, texts, readout, has_high_coincidence);
  std::vector<Optimum> first(grids.size());
  task.executor.parallel_for_until_stopped(grids.size(), [&](std::size_t i) {
    Random random(1, i);
    first[i] = grids[i].run(random);
  });
  const auto excess_of = [](const Optimum& optimum) {
    return -in_bits(optimum.cost) / kDeviationBits;
  };
  // As in the search for a plaintext, a wide key that is only nearly right pays half its cost.
  std::vector<double> costs(grids.size());
  for (std::size_t i = 0; i < grids.size(); ++i)
    costs[i] = column_key(first[i].key).bits / 2 - evidence_bits(excess_of(first[i])) / 2;
  std::vector<OuterKey> keys;
  std::vector<double> excesses;
  for (const std::size_t i : shortlist(costs, 0, kMaxProposals, kMaxProposals)) {
    std::vector<Optimum> optima =
        best_of_runs(task, {.runs = 8, .agreeing = tuning::kAgreeingRuns},
                     [&](std::size_t /*run*/, Random& random) { return grids[i].run(random); });
    if (first[i].cost < optima[0].cost) optima[0] = first[i];
    keys.push_back(grids[i].outer_key(optima[0].key));
    excesses.push_back(if_better(excess_of(optima[0]), *grids[i].moved, grids[i].period));
  }
  propose_best(task, std::move(keys), excesses);
}

void propose_listed_orders(const Task& task, Move usual, const std::vector<ListedOrder>& orders) {
  const auto [texts, has_high_coincidence] = outer_texts(task, usual);
  std::vector<OuterKey> keys;
  std::vector<double> excesses;
  // A key is its index in `orders`.
  const auto spell = [&orders](const Arrangement& key) { return orders[key[0]].key; };
  const auto others = [&orders](const Arrangement& key) {
    std::vector<Arrangement> family;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      if (i != key[0] && orders[i].family == orders[key[0]].family) family.emplace_back(1, i);
    }
    return family;
  };
  MovedText::Symbols plain;
  for (const MovedText& moved : texts) {
    std::vector<Coincidences> periods;
    const std::size_t shortest = has_high_coincidence ? 1 : 2;
    for (std::size_t period = shortest; period <= kLongestInnerKey; ++period)
      periods.emplace_back(joined(moved), period);
    for (std::uint8_t index = 0; const ListedOrder& order : orders) {
      if (task.executor.stop.stop_requested()) return;
      decoded(moved, order.decode, plain);
      std::pair<double, std::size_t> most(0, shortest);
      for (std::size_t i = 0; i < periods.size(); ++i)
        most = std::max(most, {periods[i].excess(plain), shortest + i});
      keys.push_back({moved.framing, {index++}, spell, CipherKind::substitution, others, others});
      // The best of several periods is higher by chance.
      excesses.push_back(if_better(most.first - 1, moved, most.second));
    }
  }
  propose_best(task, std::move(keys), excesses);
}

}  // namespace untwist
