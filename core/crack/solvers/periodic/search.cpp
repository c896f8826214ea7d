#include "core/crack/solvers/periodic/search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/crib_places.hpp"
#include "core/crack/solvers/local_search.hpp"
#include "core/crack/solvers/periodic/columns.hpp"
#include "core/crack/solvers/periodic/frequencies.hpp"

namespace untwist {

/// The state of one run of the search.
class PeriodicSearch::Attempt {
 public:
  /// With a `crib`, only the keys that produce it are tried.
  Attempt(const PeriodicSearch& search, const Task& task, const Crib* crib)
      : search_(search),
        task_(task),
        tokens_(task.node.sample(), *task.context.model, search.alphabet_),
        input_(score_text(*task.context.model, task.node.sample())) {
    // Keep only the steppings that this text can distinguish.
    for (const Stepping& stepping : search.steppings_) {
      Alignment alignment{stepping, tokens_.moves(stepping.advance, stepping.restart)};
      if (std::ranges::find(alignments_, alignment.moves, &Alignment::moves) == alignments_.end())
        alignments_.push_back(std::move(alignment));
    }
    if (crib != nullptr) places_ = crib_places(*crib, tokens_);
  }

  void run() {
    const SearchOptions& options = task_.context.options;
    const std::size_t symbols =
        std::ranges::count_if(tokens_.list, [&](const Token& t) { return tokens_.is_keyed(t); });
    for (std::size_t length = options.min_key_length; length <= options.max_key_length; ++length) {
      // A key needs two symbols for each of its own, but the shortest key is always tried.
      if (2 * length > symbols && !cells_.empty()) break;
      if (task_.executor.stop.stop_requested()) return;
      for (const Alignment& alignment : alignments_) add_hypotheses(alignment, length);
    }
    for (const std::size_t i :
         shortlist(costs_, margin_bits(), task_.wanted, tuning::kPeriodsSolved * breadth_)) {
      if (task_.executor.stop.stop_requested()) return;
      if (task_.wanted > 1 || could_compete(hypotheses_[i])) solve(hypotheses_[i]);
    }
    // In a log, the best key may be a repeated shorter key with some letters overfitted.
    for (const std::size_t length = best_length_; const Hypothesis& other : hypotheses_) {
      if (!places_ && other.alignment == best_alignment_ && other.form.length < length &&
          length % other.form.length == 0)
        solve(other);
    }
  }

 private:
  /// A stepping applied to the text.
  struct Alignment : Stepping {
    std::vector<std::uint32_t> moves;  ///< How many times the key has advanced before each token.
  };

  struct Hypothesis {
    const Alignment* alignment;
    KeyConstraints form;
  };

  double margin_bits() const { return tuning::kShortlistBits * static_cast<double>(breadth_); }

  void lay_out(const Alignment& alignment, std::uint32_t length) {
    cells_.resize(tokens_.list.size());
    for (std::size_t i = 0; i < cells_.size(); ++i)
      cells_[i] = {static_cast<std::uint16_t>(alignment.moves[i] % length), tokens_.list[i].number};
    search_.rewrite(cells_, alignment.moves, length);
  }

  void add_hypotheses(const Alignment& alignment, std::size_t length) {
    const std::vector<KeyConstraints> forms = search_.forms(length);
    if (forms.empty()) return;
    lay_out(alignment, length);
    const Frequencies frequencies(tokens_, cells_, forms, search_.shifts_);
    // Letter frequencies understate the advantage of short keys, which are also faster to solve.
    const double key_bits =
        alignment.bits + key_length_bits(length) +
        (task_.pass == 0 ? tuning::kKeyLetterBits : tuning::kSecondPassKeyLetterBits) *
            static_cast<double>(length);
    for (KeyConstraints form : forms) {
      const double bits = key_bits + frequencies.estimate(form);
      if (!places_) add(alignment, form, bits);
      if (!places_ || form.fewest_inverted != form.most_inverted) continue;
      for (const std::vector<Constraint>& place : *places_) {
        const double pinned_bits = bits + pin(form, place, frequencies);
        if (pinned_bits < least_cost_ + margin_bits()) add(alignment, form, pinned_bits);
      }
    }
  }

  void add(const Alignment& alignment, const KeyConstraints& form, double bits) {
    least_cost_ = std::min(least_cost_, bits);
    hypotheses_.push_back({&alignment, form});
    costs_.push_back(bits);
  }

  /// Pins the shifts that the crib requires at `place`. Returns what that adds to the estimate of
  /// `form`, which is infinite if the shifts conflict.
  double pin(KeyConstraints& form, const std::vector<Constraint>& place,
             const Frequencies& frequencies) const {
    const ShiftTable& shifts = search_.shifts_;
    form.pins.assign(form.length, -1);
    double bits = 0;
    for (const auto& [token, plain] : place) {
      const auto [column, number] = cells_[token];
      int& shift = form.pins[column];
      if (shift < 0) {
        const bool is_inverted = column < form.fewest_inverted;
        for (shift = is_inverted ? shifts.size() : 0; shifts.plain_index(shift, number) != plain;)
          ++shift;
        bits += frequencies.bits(column, shift) + std::log2(shifts.size()) -
                frequencies.marginal_bits(column, is_inverted);
      }
      if (shifts.plain_index(shift, number) != plain) return HUGE_VAL;
    }
    return bits;
  }

  /// Once a key is convincing, a longer key can do better only by refining it, and must save more
  /// than its extra letters cost.
  bool could_compete(const Hypothesis& hypothesis) const {
    constexpr double kMaxSavedOnALetter = 2.8;
    const std::size_t length = hypothesis.form.length;
    if (best_bits_ > input_.noise_bits - tuning::kShortlistBits || length == best_length_)
      return true;
    if (length < best_length_) return !task_.context.options.per_line;
    const double least_bits = input_.noise_bits -
                              kMaxSavedOnALetter * static_cast<double>(input_.letters) +
                              static_cast<double>(length) * std::log2(search_.shifts_.size());
    return length % best_length_ == 0 && least_bits < best_bits_;
  }

  void solve(const Hypothesis& hypothesis) {
    lay_out(*hypothesis.alignment, hypothesis.form.length);
    const Columns columns(tokens_, cells_, hypothesis.form, search_.shifts_);
    LocalSearch local(task_, [&](const Arrangement& key) {
      const double bits = search_.offer(task_, *hypothesis.alignment, key);
      if (bits >= best_bits_) return bits;
      best_bits_ = bits;
      best_alignment_ = hypothesis.alignment;
      best_length_ = search_.shortest_period(key).size();
      return bits;
    });
    const std::vector<Optimum> keys = columns.solve();
    local.visit(keys[0].key);
    // A key that is far behind the best one, or far worse than noise, is not worth improving.
    const auto is_behind = [&](double bits) {
      return task_.wanted == 1 && local.best_bits() > bits + tuning::kFinalistBits;
    };
    if (is_behind(best_bits_)) return;
    local.visit(keys);
    if (is_behind(input_.noise_bits)) return;
    const double margin = task_.wanted > 1 ? HUGE_VAL : tuning::kShortlistBits;
    local.explore([&](const Arrangement& key) { return columns.neighbours(key, margin); },
                  [&](const Arrangement& key) { return columns.cost(key); });
  }

  const PeriodicSearch& search_;
  const Task& task_;
  /// A log has too few words for reliable letter frequencies, so the second pass tries more.
  std::size_t breadth_ = task_.pass == 0 ? 1 : tuning::kSecondPassBreadth;
  Tokens tokens_;
  Score input_;  ///< The score of the sample as it is.
  std::vector<Alignment> alignments_;
  std::optional<std::vector<std::vector<Constraint>>> places_;  ///< Where the crib may be.
  std::vector<Cell> cells_;  ///< The result of the last `lay_out`.
  std::vector<Hypothesis> hypotheses_;
  std::vector<double> costs_;  ///< The cost of each hypothesis by letter frequencies.
  double least_cost_ = HUGE_VAL;
  double best_bits_ = HUGE_VAL;
  const Alignment* best_alignment_ = nullptr;
  std::size_t best_length_ = 0;
};

// A single line is too short to gain from a second pass.
PeriodicSearch::PeriodicSearch(const SearchContext& context, std::vector<Stepping> steppings,
                               bool is_inverted, double milliseconds)
    : Search(context.options.per_line ? std::vector{milliseconds}
                                      : std::vector{milliseconds, 40 * milliseconds}),
      alphabet_(context.options.known.symbols()),
      shifts_(alphabet_, *context.model),
      steppings_(std::move(steppings)),
      is_inverted_(is_inverted) {}

void PeriodicSearch::run(const Task& task) const {
  if (task.pass > 0 && task.node.text.size() < 64) return;
  Attempt(*this, task, nullptr).run();
  if (task.pass == 0 && task.crib() != nullptr) Attempt(*this, task, task.crib()).run();
}

std::vector<KeyConstraints> PeriodicSearch::forms(std::size_t length) const {
  return {{length, is_inverted_ ? length : 0, is_inverted_ ? length : 0}};
}

double PeriodicSearch::offer(const Task& task, const Stepping& stepping,
                             std::span<const Shift> key) const {
  return offer_key(task, framing_for(stepping, task.context.options),
                   keyword(stepping, shortest_period(key)));
}

FoundKey PeriodicSearch::keyword(const Stepping& stepping, std::span<const Shift> key) const {
  FoundKey found{{}, stepping.bits + periodic_key_bits(key.size(), shifts_.size())};
  for (const Shift shift : key) found.text += alphabet_.spelling(shift % alphabet_.size());
  return found;
}

std::span<const Shift> PeriodicSearch::shortest_period(std::span<const Shift> key) const {
  for (std::size_t length = 1; length < key.size(); ++length) {
    if (key.size() % length == 0 &&
        std::ranges::equal(key.subspan(length), key.first(key.size() - length)) &&
        !forms(length).empty())
      return key.first(length);
  }
  return key;
}

}  // namespace untwist
