#include "core/crack/solvers/word/periodic.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/word/columns.hpp"
#include "core/crack/solvers/word/crib_places.hpp"
#include "core/crack/solvers/word/frequencies.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

double length_bits(std::size_t length) { return 2 + 1.5 * std::log2(length); }

enum class Aim : std::uint8_t {
  likeliest,  ///< The lengths and steppings that letter frequencies favour.
  wider,      ///< More, and shorter ones. The few words of a log give frequencies little to go by.
  crib,       ///< Keys that are made to give the crib, in each place where it could stand.
};

Aim aim_of(const Task& task) {
  if (task.round == 0) return Aim::likeliest;
  return task.number == 0 && task.puzzle.crib != nullptr ? Aim::crib : Aim::wider;
}

/// One task's work.
class Attempt {
 public:
  Attempt(const SearchContext& context, const WordKeys& keys, const ShiftTable& shifts,
          const Task& task, Ranking& ranking)
      : context_(context),
        keys_(keys),
        shifts_(shifts),
        task_(task),
        ranking_(ranking),
        aim_(aim_of(task)),
        margin_bits_(aim_ == Aim::wider ? 100 : 30),
        tokens_(task.puzzle, keys.alphabet),
        lines_(task.puzzle.sample, *context.kernels) {
    // Of the steppings, only those that this text can tell apart.
    for (const Stepping& stepping : keys.steppings) {
      Way way{stepping, tokens_.moves(stepping.advance, stepping.restart)};
      if (std::ranges::find(ways_, way.moves, &Way::moves) == ways_.end())
        ways_.push_back(std::move(way));
    }
    if (aim_ == Aim::crib) places_ = crib_places(*task.puzzle.crib, tokens_);
  }

  void run() {
    weigh_hypotheses();
    const std::size_t most = keys_.most_solved * (aim_ == Aim::likeliest ? 1 : 4);
    for (const std::size_t i : shortlist(costs_, margin_bits_, task_.puzzle.wanted, most)) {
      if (task_.executor.stop.stop_requested()) return;
      if (task_.puzzle.wanted > 1 || could_rival(hypotheses_[i])) solve(hypotheses_[i]);
    }
    // The simplest key is the guess if no other convinces. The best may be a short key's multiple,
    // with some of its letters bent.
    const auto [way, length] = best_;
    for (Hypothesis& other : hypotheses_) {
      const bool divides =
          other.way == way && length % other.form.length == 0 && other.form.pins.empty();
      if (divides || (most_saved_ < kClearBits && &other == hypotheses_.data())) solve(other);
    }
  }

 private:
  static constexpr double kClearBits = 25;

  /// A stepping, laid over the text.
  struct Way : Stepping {
    std::vector<std::uint32_t> moves;  ///< Before each token.
  };

  struct Hypothesis {
    const Way* way;
    KeyForm form;
    bool solved = false;
  };

  void weigh_hypotheses() {
    const std::size_t symbols =
        std::ranges::count_if(tokens_.list, [&](const Token& t) { return tokens_.is_keyed(t); });
    const std::size_t shortest = std::max(keys_.shortest, context_.options.min_key_length);
    const std::size_t longest =
        std::min(std::max(symbols / 2, shortest), context_.options.max_key_length);
    for (std::size_t length = shortest; length <= longest && !task_.executor.stop.stop_requested();
         ++length) {
      const std::vector<KeyForm> forms = keys_.forms(length);
      for (const Way& way : ways_) {
        const Frequencies frequencies(tokens_, way.moves, forms, shifts_);
        for (const KeyForm& form : forms) {
          // Frequencies understate what a short key gains, and it is the quicker to solve.
          const double bits = way.bits + length_bits(length) + frequencies.estimate(form) +
                              (aim_ == Aim::wider ? 4 : 0.4) * static_cast<double>(length);
          aim_ != Aim::crib ? consider(way, form, bits) : place_crib(way, form, frequencies, bits);
        }
      }
    }
  }

  void consider(const Way& way, const KeyForm& form, double bits) {
    least_cost_ = std::min(least_cost_, bits);
    if (aim_ == Aim::crib && bits > least_cost_ + margin_bits_) return;
    hypotheses_.push_back({&way, form});
    costs_.push_back(bits);
  }

  /// Considers `form` with the shifts that the crib demands, for each place where it could stand.
  void place_crib(const Way& way, KeyForm form, const Frequencies& frequencies, double open_bits) {
    if (form.fewest_inverted != form.most_inverted) return;
    const int n = keys_.alphabet.size();
    const double shift_bits = std::log2(n);
    for (const std::vector<Demand>& demands : places_) {
      form.pins.assign(form.length, -1);
      double bits = open_bits;
      const bool fits = std::ranges::all_of(demands, [&](const Demand& demand) {
        const int c = tokens_.list[demand.token].number;
        const std::size_t column = way.moves[demand.token] % form.length;
        const bool inverted = column < form.fewest_inverted;
        const int shift = inverted ? n + mod(c + demand.plain, n) : mod(c - demand.plain, n);
        const int before = std::exchange(form.pins[column], shift);
        if (before < 0)
          bits += frequencies.bits(column, shift) + shift_bits -
                  frequencies.open_bits(column, inverted);
        return before < 0 || before == shift;
      });
      if (fits) consider(way, form, bits);
    }
  }

  /// Once a key gives clear text, a longer one can do better only by refining it, and must win back
  /// what its own letters cost.
  bool could_rival(const Hypothesis& hypothesis) const {
    constexpr double kMaxSavedOnALetter = 2.3;
    const std::size_t length = hypothesis.form.length;
    if (most_saved_ < kClearBits || length == best_.second) return true;
    if (length < best_.second) return !task_.puzzle.hasty;
    const auto letters = static_cast<double>(task_.puzzle.as_it_stands().letters);
    return length % best_.second == 0 &&
           kMaxSavedOnALetter * letters - key_bits(*hypothesis.way, length) > most_saved_ - 6;
  }

  // The columns know only quadgrams, so the judge has the last steps of the climb.
  void solve(Hypothesis& hypothesis) {
    if (std::exchange(hypothesis.solved, true)) return;
    const Columns columns(tokens_, hypothesis.way->moves, hypothesis.form, shifts_);
    std::vector<Columns::Shifts> tried;
    std::pair<double, Columns::Shifts> best(-HUGE_VAL, {});
    const auto improves = [&](const std::vector<Columns::Shifts>& keys) {
      const double before = best.first;
      for (const Columns::Shifts& key : keys) {
        if (std::ranges::count(tried, key) > 0) continue;
        tried.push_back(key);
        const double saved = offer(*hypothesis.way, key);
        if (saved > best.first) best = {saved, key};
        if (best.first < most_saved_ - 2 * kRivalBits && task_.puzzle.wanted == 1) return false;
      }
      return best.first > before;
    };
    for (bool better = improves(columns.solve()); better && !task_.executor.stop.stop_requested();)
      better = improves(columns.neighbours(best.second));
  }

  double key_bits(const Way& way, std::size_t length) const {
    return way.bits + length_bits(length) + static_cast<double>(length) * std::log2(shifts_.size());
  }

  /// `abab` is `ab`.
  std::size_t shortest_length(const Columns::Shifts& key) const {
    for (std::size_t length = keys_.shortest; length < key.size(); ++length) {
      std::size_t same = length;
      while (same < key.size() && key[same] == key[same - length]) ++same;
      if (key.size() % length == 0 && same == key.size()) return length;
    }
    return key.size();
  }

  double offer(const Way& way, const Columns::Shifts& shifts) {
    std::vector<Affine> maps(shortest_length(shifts));
    for (std::size_t i = 0; i < maps.size(); ++i)
      maps[i] = {shifts_.is_inverted(shifts[i]) ? -1 : 1, shifts[i] % keys_.alphabet.size()};
    auto [spelling, other_bits] = keys_.spell(maps, way);
    const auto key = std::make_shared<const Key>(
        Key{std::move(spelling),
            periodic_transform(
                keys_.alphabet, maps.size(), [&](std::size_t i) { return maps[i]; },
                Direction::decode, way.advance, way.restart),
            {},
            keys_.alphabet});
    const double saved =
        task_.puzzle.as_it_stands().noise_bits -
        ranking_.offer({context_.cipher, key, key_bits(way, maps.size()) + other_bits},
                       lines_.map(*key->transform));
    if (saved > most_saved_) {
      most_saved_ = saved;
      best_ = {&way, maps.size()};
    }
    return saved;
  }

  const SearchContext& context_;
  const WordKeys& keys_;
  const ShiftTable& shifts_;
  const Task& task_;
  Ranking& ranking_;
  Aim aim_;
  double margin_bits_;

  Tokens tokens_;
  TextMapper lines_;
  std::vector<Way> ways_;
  std::vector<std::vector<Demand>> places_;  ///< Of the crib, in the round that puts it there.
  std::vector<Hypothesis> hypotheses_;       ///< The shortest first.
  std::vector<double> costs_;                ///< Theirs, by letter frequencies.
  double least_cost_ = HUGE_VAL;
  double most_saved_ = -HUGE_VAL;
  std::pair<const Way*, std::size_t> best_;  ///< The stepping and length that saved them.
};

class PeriodicSearch final : public Search {
 public:
  PeriodicSearch(SearchContext context, WordKeys keys)
      : context_(std::move(context)),
        keys_(std::move(keys)),
        shifts_(keys_.alphabet, *context_.model) {}

  Cost cost() const override { return Cost::very_high; }

  /// The second round is for a crib that no key has given, and then for a wider search.
  std::size_t tasks(std::size_t round, const Ranking& so_far) const override {
    if (round != 1) return round == 0 ? 1 : 0;
    if (context_.options.widens && so_far.needs_wider_search())
      return context_.options.crib ? 2 : 1;
    return so_far.misses_crib() ? 1 : 0;
  }

  void run(const Task& task, Ranking& ranking) const override {
    Attempt(context_, keys_, shifts_, task, ranking).run();
  }

 private:
  SearchContext context_;
  WordKeys keys_;
  ShiftTable shifts_;
};

}  // namespace

std::unique_ptr<Search> periodic_search(const SearchContext& context, WordKeys keys) {
  return std::make_unique<PeriodicSearch>(context, std::move(keys));
}

}  // namespace untwist
