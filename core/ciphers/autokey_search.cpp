// The key search for `autokey`. If a text is decrypted with an all-zero keyword, each symbol
// differs from the true plaintext by one symbol of the real keyword, which is alternately added and
// subtracted. So each keyword symbol determines one column of the text, independently of the
// others.

#include <algorithm>
#include <cmath>
#include <span>

#include "core/ciphers/autokey.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/rival.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/anneal.hpp"
#include "core/crack/stepping.hpp"
#include "core/crack/tokens.hpp"
#include "core/error.hpp"
#include "core/recipe/text_mapper.hpp"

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
  Optimum run(Random& random) const {
    Arrangement word;
    for (const auto& shifts : shifts_) word.push_back(shifts[0]);
    const auto change = [&](Arrangement& changed, RandomDigits& digits) {
      std::size_t column = digits.below(length_);
      for (std::size_t count = 1 + digits.below(2); count > 0;
           --count, column = (column + 1) % length_)
        changed[column] = shifts_[column][digits.below(shifts_[column].size())];
    };
    std::size_t choices = 0;
    for (const auto& shifts : shifts_) choices += shifts.size() - 1;
    const Schedule schedule{.steps = 12 * choices, .first_temperature = 6, .last_temperature = 1};
    Optimum optimum = anneal(std::move(word), schedule, random, change,
                             [&](const auto& each) { return cost<Context>(each); });
    optimum.cost = cost<LongContext>(optimum.key);
    return optimum;
  }

  /// Returns the best `count` keywords that differ from `word` in one position.
  std::vector<Optimum> neighbours(const Arrangement& word, std::size_t count) const {
    std::vector<Optimum> near;
    for (std::size_t column = 0; column < length_; ++column) {
      Arrangement other = word;
      for (const std::size_t shift : shifts_[column]) {
        other[column] = shift;
        if (other != word) near.push_back({other, cost<LongContext>(other)});
      }
    }
    std::ranges::stable_sort(near, {}, &Optimum::cost);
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

/// This cipher relates each letter to the one a keyword's length away, in either direction. So if
/// the text was reversed before it was enciphered, and not after, `keyword` is really the start of
/// the plaintext, and the last letters are the real keyword.
Uncertainty uncertain_end(const Task& task, const Framing& framing, const std::string& keyword) {
  if (!task.node.reordered_by()) return {};
  const LanguageModel& model = *task.context.model;
  KeyOptions options = framing.options;
  options[parameter::key] = keyword;
  TextMapper lines(task.node.wide_sample(), *task.context.kernels);
  const std::string text = spelled(
      model.letters_in(lines.map(*task.context.cipher->key(options, Direction::decode).transform)),
      model.letters());
  const std::size_t size = std::min(text.size(), keyword.size());
  const auto bits = [&](const std::string& start, std::size_t dropped) {
    const std::size_t context = std::min<std::size_t>(text.size() - size, 20);
    return score_text(model, start + text.substr(0, context), Depth::exact).bits +
           score_text(model, text.substr(text.size() - size - context, context + size - dropped),
                      Depth::exact)
               .bits;
  };
  return {odds_of(bits("", 0) - bits(keyword, size)),
          "the text may have been reversed before it was enciphered, and then the key is its first "
          "letters"};
}

}  // namespace

void search(const Task& task) {
  const SearchContext& context = task.context;
  const SearchOptions& options = context.options;
  const Alphabet alphabet = options.known.symbols();
  const Tokens tokens(task.node.sample(), *context.model, alphabet);
  if (tokens.list.empty() || (context.is_guess && tokens.is_uneven(-1))) return;
  const std::size_t longest =
      std::min(std::max(tokens.list.size() / 3, options.min_key_length), options.max_key_length);
  const bool has_lines = task.node.sample().find('\n') != std::string_view::npos;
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
    std::vector<Optimum> optima =
        best_of_runs(task, {.runs = 12, .agreeing = tuning::kAgreeingRuns},
                     [&](std::size_t, Random& random) { return chains.run(random); });
    optima.resize(std::min<std::size_t>(optima.size(), 3));
    std::ranges::move(chains.neighbours(optima[0].key, 2 + task.wanted),
                      std::back_inserter(optima));
    const Framing framing{with_stepping(options.known, chains.stepping(), options), Unit::line, 0};
    for (const Optimum& optimum : optima) {
      const std::string keyword = spelled(optimum.key, alphabet);
      offer_key(task, framing, {keyword, chains.key_bits(), uncertain_end(task, framing, keyword)});
    }
  }
}

}  // namespace untwist::autokey
