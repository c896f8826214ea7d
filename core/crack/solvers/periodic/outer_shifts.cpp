#include "core/crack/solvers/periodic/outer_shifts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "core/crack/candidate_set.hpp"
#include "core/crack/solvers/periodic/frequencies.hpp"
#include "core/crack/stepping.hpp"

namespace untwist {
namespace {

class OuterWordSearch final : public Search {
 public:
  OuterWordSearch(const SearchContext& context, bool is_inverted)
      : Search({60}),
        alphabet_(context.options.known.symbols()),
        shifts_(alphabet_, *context.model),
        is_inverted_(is_inverted) {}

  void run(const Task& task) const override {
    const SearchOptions& options = task.context.options;
    const Tokens tokens(task.node.sample(), *task.context.model, alphabet_, false);
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(
        tokens.list, [&](const Token& token) { return tokens.is_evidence(token); }));
    // The key must explain the frequencies nearly as well as the language explains its own.
    double fewest_bits = static_cast<double>(letters) *
                             (std::log2(alphabet_.size()) - tuning::kOuterKeyLetterBits / 2) -
                         tuning::kNegligibleBits;
    std::optional<OuterKey> best;
    for (const Stepping& stepping : possible_steppings(task.context)) {
      const std::vector<std::uint32_t> moves = tokens.moves(stepping.advance, stepping.restart);
      for (std::size_t length = options.min_key_length;
           length <= std::min(options.max_key_length, letters / kShortestColumn); ++length) {
        auto [key, bits] = likeliest_key(tokens, moves, length);
        if (bits + stepping.bits >= fewest_bits) continue;
        fewest_bits = bits + stepping.bits;
        best = outer_key(framing_for(stepping, options), std::move(key));
      }
    }
    if (best) task.candidates.outer_keys.push_back(std::move(*best));
  }

 private:
  static constexpr std::size_t kShortestColumn = 10;

  /// Returns the key of `length` with the likeliest letters, and the cost of the text under any
  /// key.
  std::pair<Arrangement, double> likeliest_key(const Tokens& tokens,
                                               const std::vector<std::uint32_t>& moves,
                                               std::size_t length) const {
    std::vector<Cell> cells(moves.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] = {static_cast<std::uint16_t>(moves[i] % length), tokens.list[i].number};
    const KeyConstraints form{length, is_inverted_ ? length : 0, is_inverted_ ? length : 0};
    const Frequencies frequencies(tokens, cells, {&form, 1}, shifts_);
    Arrangement key(length);
    for (std::size_t column = 0; column < length; ++column) {
      const auto bits = [&](std::size_t shift) {
        return frequencies.bits(column, shift + (is_inverted_ ? shifts_.size() : 0));
      };
      for (std::size_t shift = 1; shift < shifts_.size(); ++shift) {
        if (bits(shift) < bits(key[column])) key[column] = shift;
      }
    }
    return {key, frequencies.estimate(form) + std::log2(length)};
  }

  OuterKey outer_key(Framing framing, Arrangement key) const {
    const auto spell = [this](const Arrangement& shifts) {
      return FoundKey{spelled(shifts, alphabet_),
                      2 + static_cast<double>(shifts.size()) * std::log2(alphabet_.size())};
    };
    return {std::move(framing), std::move(key), spell, CipherKind::transposition,
            std::bind_front(replacements, shifts_.size())};
  }

  Alphabet alphabet_;
  ShiftTable shifts_;
  bool is_inverted_;
};

}  // namespace

std::unique_ptr<Search> outer_word_search(const SearchContext& context, bool is_inverted) {
  return std::make_unique<OuterWordSearch>(context, is_inverted);
}

}  // namespace untwist
