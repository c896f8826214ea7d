// The key search for `autokey`. If a text is decrypted with an all-zero keyword, each symbol
// differs from the true plaintext by one symbol of the real keyword, which is alternately added and
// subtracted. So each keyword symbol determines one column of the text, independently of the
// others.

#include <algorithm>
#include <cmath>
#include <span>

#include "core/ciphers/autokey.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/anneal.hpp"
#include "core/crack/stepping.hpp"
#include "core/crack/tokens.hpp"
#include "core/error.hpp"

namespace untwist::autokey {
namespace {

/// Scores keywords of one length against the start of a text.
class KeywordScorer {
 public:
  /// `moves` is the result of `tokens.moves` for `stepping`.
  KeywordScorer(const Tokens& tokens, std::span<const std::uint32_t> moves,
                const LanguageModel& model, const Stepping& stepping, std::size_t length)
      : model_(&model),
        table_(tokens.table),
        size_(tokens.alphabet->size()),
        length_(length),
        stepping_(stepping) {
    const std::size_t count = std::min(tokens.list.size(), 60 + 12 * length);
    std::vector<int> above(length);
    for (std::size_t i = 0; i < count; ++i) {
      const Token& token = tokens.list[i];
      columns_.push_back(tokens.is_keyed(token) ? moves[i] % length : 0);
      if (!tokens.is_keyed(token)) {
        symbols_.insert(symbols_.end(), size_, token.number - size_);
        continue;
      }
      const std::size_t row = moves[i] / length;
      int& plain = above[columns_.back()];
      plain = mod(token.number - (row == 0 ? 0 : plain), size_);
      for (int shift = 0; shift < size_; ++shift) {
        const int number = mod(row % 2 == 0 ? plain - shift : plain + shift, size_);
        symbols_.push_back(table_->symbol(model.letter_at(tokens.alphabet->spelling(number), 0)));
      }
    }
  }

  const Stepping& stepping() const { return stepping_; }
  double key_bits() const {
    return stepping_.bits + 2 + 1.5 * std::log2(length_) + length_ * std::log2(size_);
  }

  template <typename Speller>
  int cost(const Arrangement& word) const {
    Speller speller(*model_, *table_);
    int sum = 0;
    const std::uint8_t* row = symbols_.data();
    for (const std::uint16_t column : columns_)
      sum += speller.add(std::exchange(row, row + size_)[word[column]]);
    return sum;
  }

  /// For each column, shortlists the shifts that give the most probable letter frequencies. Returns
  /// the bits per token that the best shifts save, after the cost of specifying them is subtracted.
  double choose_shifts() {
    std::vector<std::vector<int>> costs(length_, std::vector<int>(size_));
    for (std::size_t i = 0; i < symbols_.size(); ++i)
      costs[columns_[i / size_]][i % size_] += table_->cost_alone(symbols_[i]);
    double saved = 0;
    for (const std::vector<int>& column : costs) {
      shifts_.push_back(shortlist(column, units(12), 1, size_));
      double chance = 0;
      const int least = column[shifts_.back()[0]];
      for (const int cost : column) chance += std::exp2(in_bits(least - cost)) / size_;
      saved += std::log2(chance) - in_bits(least);
    }
    return saved / columns_.size();
  }

  // Runs simulated annealing once. A step may change two adjacent key symbols together, because
  // that can correct a syllable when neither change would help by itself.
  Peak run(Random& random) const {
    Arrangement word;
    for (const auto& shifts : shifts_) word.push_back(shifts[0]);
    const auto change = [&](Arrangement& changed, Dice& dice) {
      std::size_t column = dice.below(length_);
      for (std::size_t count = 1 + dice.below(2); count > 0;
           --count, column = (column + 1) % length_)
        changed[column] = shifts_[column][dice.below(shifts_[column].size())];
    };
    std::size_t choices = 0;
    for (const auto& shifts : shifts_) choices += shifts.size() - 1;
    const Cooling cooling{.steps = 12 * choices, .first_heat = 6, .last_heat = 1};
    Peak peak = anneal(std::move(word), cooling, random, change,
                       [&](const auto& each) { return cost<Context>(each); });
    peak.cost = cost<LongContext>(peak.key);
    return peak;
  }

  /// Returns the best `count` keywords that differ from `word` in one position.
  std::vector<Peak> neighbours(const Arrangement& word, std::size_t count) const {
    std::vector<Peak> near;
    for (std::size_t column = 0; column < length_; ++column) {
      Arrangement other = word;
      for (const std::size_t shift : shifts_[column]) {
        other[column] = shift;
        if (other != word) near.push_back({other, cost<LongContext>(other)});
      }
    }
    std::ranges::stable_sort(near, {}, &Peak::cost);
    near.resize(std::min(near.size(), count));
    return near;
  }

 private:
  const LanguageModel* model_;
  const Quadgrams* table_;
  int size_;  ///< The size of the alphabet.
  std::size_t length_;
  Stepping stepping_;
  std::vector<std::uint16_t> columns_;  ///< The column of each token.
  std::vector<std::uint8_t> symbols_;   ///< For each token, the model's symbol under each shift.
  std::vector<std::vector<std::size_t>> shifts_;
};

}  // namespace

void search(const SearchContext& context, const Task& task, Ranking& ranking) {
  const SearchOptions& options = context.options;
  const Alphabet alphabet = options.known.symbols();
  const Tokens tokens(task.puzzle, alphabet);
  if (tokens.list.empty() || (context.is_guess && tokens.is_uneven(-1))) return;
  const std::size_t longest =
      std::min(std::max(tokens.list.size() / 3, options.min_key_length), options.max_key_length);
  const bool has_lines = task.puzzle.sample.find('\n') != std::string_view::npos;
  std::vector<KeywordScorer> guesses;
  std::vector<double> costs;
  for (const Stepping& stepping : open_steppings(options)) {
    if (stepping.advance != Advance::letters || (!guesses.empty() && !has_lines)) continue;
    const std::vector<std::uint32_t> moves = tokens.moves(stepping.advance, stepping.restart);
    for (std::size_t length = options.min_key_length; length <= longest; ++length) {
      if (task.executor.stop.stop_requested()) throw Stopped();
      costs.push_back(
          -guesses.emplace_back(tokens, moves, *context.model, stepping, length).choose_shifts());
    }
  }

  constexpr double kNearBitsEach = 0.25;
  for (const std::size_t i : shortlist(costs, kNearBitsEach, 1, 6 * options.effort)) {
    const KeywordScorer& chains = guesses[i];
    std::vector<Peak> peaks =
        climb(context, task, {.runs = 12, .agreeing = 3},
              [&](std::size_t, Random& random) { return chains.run(random); });
    peaks.resize(std::min<std::size_t>(peaks.size(), 3));
    std::ranges::move(chains.neighbours(peaks[0].key, 2 + task.puzzle.wanted),
                      std::back_inserter(peaks));
    const Framing framing{with_stepping(options.known, chains.stepping(), options), Unit::line,
                          context.bits};
    for (const Peak& peak : peaks)
      offer_key(context, framing, {spelled(peak.key, alphabet), chains.key_bits()}, task.puzzle,
                ranking);
  }
}

}  // namespace untwist::autokey
