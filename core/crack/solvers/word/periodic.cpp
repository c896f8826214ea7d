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

enum class Scope : std::uint8_t {
  likeliest,  ///< Try the lengths and steppings that letter frequencies favour.
  /// Try more hypotheses, and favour shorter keys. A log has too few words for reliable letter
  /// frequencies.
  wider,
  crib,  ///< Try keys that are constrained to produce the crib, at each possible position.
};

/// The state of one task of the periodic search.
class Attempt {
 public:
  Attempt(const Task& task, const WordKeys& keys, const ShiftTable& shifts, Scope scope)
      : task_(task),
        keys_(keys),
        shifts_(shifts),
        scope_(scope),
        margin_bits_((scope == Scope::wider ? 4 : 1) * tuning::kShortlistBits),
        tokens_(task.node.sample(), *task.context.model, keys.alphabet),
        lines_(task.node.sample(), *task.context.kernels),
        input_(score_text(*task.context.model, task.node.sample())) {
    // Keep only the steppings that this text can distinguish.
    for (const Stepping& stepping : keys.steppings) {
      Way way{stepping, tokens_.moves(stepping.advance, stepping.restart)};
      if (std::ranges::find(ways_, way.moves, &Way::moves) == ways_.end())
        ways_.push_back(std::move(way));
    }
    if (scope_ == Scope::crib) places_ = crib_places(*task.crib(), tokens_);
  }

  void run() {
    estimate_hypotheses();
    const std::size_t most = tuning::kPeriodsSolved * (scope_ == Scope::likeliest ? 1 : 4);
    for (const std::size_t i : shortlist(costs_, margin_bits_, task_.wanted, most)) {
      if (task_.executor.stop.stop_requested()) return;
      if (task_.wanted > 1 || could_compete(hypotheses_[i])) solve(hypotheses_[i]);
    }
    // Also solve the simplest hypothesis, as a fallback, if no key is confident. Solve the divisors
    // of the best length too, because the best key may be a repeated shorter key with some letters
    // overfitted.
    const auto [way, length] = best_;
    for (Hypothesis& other : hypotheses_) {
      const bool divides =
          other.way == way && length % other.form.length == 0 && other.form.pins.empty();
      if (divides || (most_saved_ < tuning::kShortlistBits && &other == hypotheses_.data()))
        solve(other);
    }
  }

 private:
  /// A stepping applied to the text.
  struct Way : Stepping {
    std::vector<std::uint32_t> moves;  ///< How many times the key has advanced before each token.
  };

  struct Hypothesis {
    const Way* way;
    KeyForm form;
    bool solved = false;
  };

  void estimate_hypotheses() {
    const std::size_t symbols =
        std::ranges::count_if(tokens_.list, [&](const Token& t) { return tokens_.is_keyed(t); });
    const std::size_t shortest = std::max(keys_.shortest, task_.context.options.min_key_length);
    const std::size_t longest =
        std::min(std::max(symbols / 2, shortest), task_.context.options.max_key_length);
    for (std::size_t length = shortest; length <= longest && !task_.executor.stop.stop_requested();
         ++length) {
      const std::vector<KeyForm> forms = keys_.forms(length);
      for (const Way& way : ways_) {
        const Frequencies frequencies(tokens_, way.moves, forms, shifts_);
        for (const KeyForm& form : forms) {
          // Favour short keys, because letter frequencies understate their advantage and they are
          // faster to solve.
          const double bits = way.bits + length_bits(length) + frequencies.estimate(form) +
                              (scope_ == Scope::wider ? 10 : 1) * tuning::kKeyLetterBits *
                                  static_cast<double>(length);
          scope_ != Scope::crib ? consider(way, form, bits)
                                : place_crib(way, form, frequencies, bits);
        }
      }
    }
  }

  void consider(const Way& way, const KeyForm& form, double bits) {
    least_cost_ = std::min(least_cost_, bits);
    if (scope_ == Scope::crib && bits > least_cost_ + margin_bits_) return;
    hypotheses_.push_back({&way, form});
    costs_.push_back(bits);
  }

  /// Considers `form` with the shifts that the crib requires, for each possible crib position.
  void place_crib(const Way& way, KeyForm form, const Frequencies& frequencies, double open_bits) {
    if (form.fewest_inverted != form.most_inverted) return;
    const int n = keys_.alphabet.size();
    const double shift_bits = std::log2(n);
    for (const std::vector<Constraint>& constraints : places_) {
      form.pins.assign(form.length, -1);
      double bits = open_bits;
      const bool fits = std::ranges::all_of(constraints, [&](const Constraint& constraint) {
        const int c = tokens_.list[constraint.token].number;
        const std::size_t column = way.moves[constraint.token] % form.length;
        const bool inverted = column < form.fewest_inverted;
        const int shift =
            inverted ? n + mod(c + constraint.plain, n) : mod(c - constraint.plain, n);
        const int before = std::exchange(form.pins[column], shift);
        if (before < 0)
          bits += frequencies.bits(column, shift) + shift_bits -
                  frequencies.open_bits(column, inverted);
        return before < 0 || before == shift;
      });
      if (fits) consider(way, form, bits);
    }
  }

  /// Whether `hypothesis` could compete with the best key. Once a key gives a text that scores as
  /// language, a longer key can do better only by refining it, and must save more than its extra
  /// letters cost.
  bool could_compete(const Hypothesis& hypothesis) const {
    constexpr double kMaxSavedOnALetter = 2.8;
    const std::size_t length = hypothesis.form.length;
    if (most_saved_ < tuning::kShortlistBits || length == best_.second) return true;
    if (length < best_.second) return !task_.context.options.per_line;
    const auto letters = static_cast<double>(input_.letters);
    return length % best_.second == 0 &&
           kMaxSavedOnALetter * letters - key_bits(*hypothesis.way, length) > most_saved_ - 6;
  }

  // `Columns` uses only quadgram costs, so the last steps of hill climbing use the full score.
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
        if (best.first < most_saved_ - tuning::kFinalistBits && task_.wanted == 1) return false;
      }
      // A key that is far worse than noise is not worth improving.
      return best.first > before && (best.first > -tuning::kFinalistBits || task_.wanted > 1);
    };
    for (bool better = improves(columns.solve()); better && !task_.executor.stop.stop_requested();)
      better = improves(columns.neighbours(best.second));
  }

  double key_bits(const Way& way, std::size_t length) const {
    return way.bits + length_bits(length) + static_cast<double>(length) * std::log2(shifts_.size());
  }

  /// Returns the shortest allowed period of `key`. For example, `abab` reduces to `ab`.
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
        input_.noise_bits -
        task_.offer({key, key_bits(way, maps.size()) + other_bits}, lines_.map(*key->transform));
    if (saved > most_saved_) {
      most_saved_ = saved;
      best_ = {&way, maps.size()};
    }
    return saved;
  }

  const Task& task_;
  const WordKeys& keys_;
  const ShiftTable& shifts_;
  Scope scope_;
  double margin_bits_;

  Tokens tokens_;
  TextMapper lines_;
  Score input_;  ///< The score of the sample as it is.
  std::vector<Way> ways_;
  /// The crib's possible positions, if the scope is `Scope::crib`.
  std::vector<std::vector<Constraint>> places_;
  std::vector<Hypothesis> hypotheses_;  ///< Ordered by key length, shortest first.
  std::vector<double> costs_;           ///< The cost of each hypothesis by letter frequencies.
  double least_cost_ = HUGE_VAL;
  double most_saved_ = -HUGE_VAL;
  /// The stepping and length that achieved `most_saved_`.
  std::pair<const Way*, std::size_t> best_;
};

class PeriodicSearch final : public Search {
 public:
  /// The second pass is the wider search. A single line is too short to gain from it.
  PeriodicSearch(const SearchContext& context, WordKeys keys)
      : Search(context.options.per_line ? std::vector{1.0} : std::vector{1.0, 40.0}),
        keys_(std::move(keys)),
        shifts_(keys_.alphabet, *context.model) {}

  void run(const Task& task) const override {
    if (task.pass > 0 && task.node.text.size() < 64) return;
    Attempt(task, keys_, shifts_, task.pass > 0 ? Scope::wider : Scope::likeliest).run();
    if (task.pass == 0 && task.crib() != nullptr) Attempt(task, keys_, shifts_, Scope::crib).run();
  }

 private:
  WordKeys keys_;
  ShiftTable shifts_;
};

}  // namespace

std::unique_ptr<Search> periodic_search(const SearchContext& context, WordKeys keys) {
  return std::make_unique<PeriodicSearch>(context, std::move(keys));
}

}  // namespace untwist
