#include "core/search/periodic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/line_mapper.hpp"
#include "core/search/shortlist.hpp"

namespace untwist {
namespace {

/// A stepping, laid over one text.
struct Way : Stepping {
  std::vector<std::uint32_t> moves;  ///< Before each token.
};

struct Hypothesis {
  const Way* way;
  KeyForm form;
};

/// Whether the gaps in `text` look like those between words, and not like groups or line breaks.
bool has_words(std::string_view text, const Alphabet& alphabet, const Alphabet& letters) {
  if (alphabet.at(" ", 0).is_symbol()) return true;
  std::array<std::size_t, 16> runs{};  // By length; the last counts all that are longer.
  std::size_t run = 0;
  std::size_t total = 0;
  for (std::size_t at = 0, size = 1; at <= text.size(); at += size) {
    Character character{-1, 1, false};
    if (at < text.size()) character = alphabet.at(text, at);
    if (at < text.size() && !character.is_symbol()) character = letters.at(text, at);
    size = character.size;
    if (character.is_symbol()) {
      ++run;
    } else if (run > 0) {
      ++runs[std::min(std::exchange(run, 0), runs.size() - 1)];
      ++total;
    }
  }
  return 2 * runs.back() < total && 10 * std::ranges::max(runs) < 6 * total;
}

std::vector<Token> tokenize(std::string_view text, const Alphabet& alphabet,
                            const LanguageModel& model, bool with_gaps) {
  std::vector<Token> tokens;
  const std::size_t gap = alphabet.size() + model.spaced().gap();
  const std::vector<bool> repeated = repeated_lines(text);
  for (std::uint32_t at = 0, line = 0; at < text.size(); line += text[at++] == '\n' ? 1 : 0) {
    if (!repeated.empty() && repeated[line]) continue;
    const Character symbol = alphabet.at(text, at);
    const Character letter = model.letters().at(text, at);
    const std::size_t number =
        symbol.is_symbol() ? symbol.index : alphabet.size() + model.spaced().symbol(letter);
    if (number == gap && (!with_gaps || tokens.empty() || tokens.back().number == gap)) continue;
    tokens.push_back({static_cast<std::uint8_t>(number), at});
    at += std::max(symbol.size, letter.size) - 1;
  }
  return tokens;
}

/// Whether some key could turn `text` into `crib`, which is as long.
bool could_become(std::string_view text, std::string_view crib, const Alphabet& alphabet) {
  for (std::size_t at = 0; at < crib.size();) {
    const Character from = alphabet.at(text, at);
    const Character to = alphabet.at(crib, at);
    const bool keyed = from.is_symbol() && to.is_symbol();
    if (keyed ? from.capital != to.capital : text[at] != crib[at]) return false;
    at += to.size;
  }
  return true;
}

/// The sum of two chances that are given in bits.
double either(double x, double y) {
  return std::min(x, y) - std::log2(1 + std::exp2(-std::abs(x - y)));
}

class PeriodicSearch final : public Search {
 public:
  PeriodicSearch(SearchContext context, WordKeys keys)
      : context_(std::move(context)),
        keys_(std::move(keys)),
        shifts_(keys_.alphabet, *context_.model) {
    for (int number = 0; number < keys_.alphabet.size(); ++number) {
      auto& row = symbol_bits_.emplace_back();
      for (int shift = 0; shift < 2 * keys_.alphabet.size(); ++shift) {
        const std::string_view plain = keys_.alphabet.spelling(shifts_.plain_number(shift, number));
        row.push_back(static_cast<float>(context_.model->character_bits(plain)));
      }
    }
  }

  /// Where no key has given the crib of its own accord, a second round puts it in each place.
  std::size_t tasks(std::size_t round, const Ranking& so_far) const override {
    const bool crib_is_missing = context_.options.crib && !so_far.has(*context_.cipher);
    return round == 0 || (round == 1 && crib_is_missing) ? 1 : 0;
  }

  void run(const Task& task, Ranking& ranking) const override {
    const std::string_view text = task.text.substr(0, kCrackSample);
    const bool words = has_words(text, keys_.alphabet, context_.model->letters());
    const Sample sample{text, tokenize(text, keys_.alphabet, *context_.model, words),
                        words ? &context_.model->spaced() : &context_.model->unspaced()};
    const std::vector<Way> ways = distinct_ways(sample);
    solve_likeliest(sample, ways, task, ranking);
  }

 private:
  struct Sample {
    std::string_view text;
    std::vector<Token> tokens;
    const Quadgrams* model;
  };
  /// For each column, the bits of its letters under each shift.
  using ColumnBits = std::vector<std::vector<float>>;

  bool is_keyed(const Token& token) const { return token.number < keys_.alphabet.size(); }

  /// The steppings that this text can tell apart.
  std::vector<Way> distinct_ways(const Sample& sample) const {
    std::vector<Way> ways;
    for (const Stepping& stepping : keys_.steppings) {
      Way way{stepping, count_moves(sample, stepping)};
      if (std::ranges::find(ways, way.moves, &Way::moves) == ways.end())
        ways.push_back(std::move(way));
    }
    return ways;
  }

  std::vector<std::uint32_t> count_moves(const Sample& sample, const Stepping& stepping) const {
    const bool by_all = stepping.advance == Advance::all;
    const bool by_line = stepping.restart == Restart::line;
    std::vector<std::uint32_t> moves;
    std::uint32_t count = 0;
    for (std::size_t at = 0; const Token& token : sample.tokens) {
      for (; at < token.offset; ++at) {
        const char c = sample.text[at];
        if (by_all ? !is_continuation(c) : keys_.alphabet.at(sample.text, at).is_symbol()) ++count;
        if (by_line && c == '\n') count = 0;
      }
      moves.push_back(is_keyed(token) ? count : 0);
    }
    return moves;
  }

  void solve_likeliest(const Sample& sample, const std::vector<Way>& ways, const Task& task,
                       Ranking& ranking) const {
    const bool place_crib = task.round > 0;
    const std::size_t symbols =
        std::ranges::count_if(sample.tokens, [&](const Token& t) { return is_keyed(t); });
    const std::size_t longest =
        std::min(std::max(symbols / 2, keys_.shortest), context_.options.max_key_length);
    std::vector<Hypothesis> hypotheses;
    std::vector<double> costs;
    for (const Way& way : ways) {
      for (std::size_t length = keys_.shortest; length <= longest && !task.stop.stop_requested();
           ++length) {
        const ColumnBits columns = column_bits(sample, way, length);
        const auto open = open_bits(columns);
        for (const KeyForm& general : keys_.forms(length)) {
          for (KeyForm& form :
               place_crib ? crib_placements(sample, way, general) : std::vector{general}) {
            costs.push_back(way.bits + length_bits(length) + estimate(form, columns, open));
            hypotheses.push_back({&way, std::move(form)});
          }
        }
      }
    }
    constexpr double kMarginBits = 30;
    const std::size_t most = keys_.most_solved * (place_crib ? 4 : 1);
    // Once a key gives clear English, a longer one can do better only by refining it.
    constexpr double kClearEvidence = 25;
    std::size_t clear_length = 0;
    for (const std::size_t i : shortlist(costs, kMarginBits, context_.options.wanted, most)) {
      if (task.stop.stop_requested()) return;
      const auto& [way, form] = hypotheses[i];
      if (clear_length > 0 && form.length > clear_length && form.length % clear_length != 0)
        continue;
      for (const auto& key :
           Columns(sample.tokens, way->moves, form, shifts_, *sample.model).solve()) {
        const bool clear = offer(sample, *way, key, ranking) > kClearEvidence;
        if (clear && clear_length == 0 && context_.options.wanted == 1) clear_length = form.length;
      }
    }
  }

  ColumnBits column_bits(const Sample& sample, const Way& way, std::size_t length) const {
    ColumnBits columns(length, std::vector<float>(2 * shifts_.size()));
    for (std::size_t i = 0; i < sample.tokens.size(); ++i) {
      if (!is_keyed(sample.tokens[i])) continue;
      auto& column = columns[way.moves[i] % length];
      std::ranges::transform(column, symbol_bits_[sample.tokens[i].number], column.begin(),
                             std::plus());
    }
    return columns;
  }

  /// For each column, its bits when the shift is any plain one, and any inverted one.
  std::vector<std::array<double, 2>> open_bits(const ColumnBits& columns) const {
    const auto averaged = [](std::span<const float> bits) {
      const float least = std::ranges::min(bits);
      float sum = 0;
      for (const float each : bits) sum += std::exp2(least - each);
      return static_cast<double>(least - std::log2(sum / static_cast<float>(bits.size())));
    };
    std::vector<std::array<double, 2>> open;
    for (const std::span<const float> column : columns) {
      open.push_back(
          {averaged(column.first(shifts_.size())), averaged(column.last(shifts_.size()))});
    }
    return open;
  }

  /// The bits of the text's letters, averaged over all keys of `form`. A key that is too long
  /// gains nothing here, since it brings as many more bad keys as good ones.
  double estimate(const KeyForm& form, const ColumnBits& columns,
                  const std::vector<std::array<double, 2>>& open) const {
    double bits = 0;
    for (std::size_t i = 0; i < form.length; ++i) {
      const bool pinned = !form.pins.empty() && form.pins[i] >= 0;
      bits += pinned ? columns[i][form.pins[i]] + std::log2(shifts_.size())
                     : open[i][i < form.fewest_inverted ? 1 : 0];
    }
    double any = bits;
    for (std::size_t i = form.fewest_inverted; i < form.most_inverted; ++i) {
      bits += open[i][1] - open[i][0];
      any = either(any, bits);
    }
    return any + std::log2(1 + form.most_inverted - form.fewest_inverted);
  }

  /// `form` with the shifts that the crib demands, for each place where it could stand.
  std::vector<KeyForm> crib_placements(const Sample& sample, const Way& way, KeyForm form) const {
    const std::string crib = context_.options.crib.value_or("");
    std::vector<KeyForm> placements;
    if (form.fewest_inverted != form.most_inverted) return placements;
    std::size_t first = 0;  // The first token within the crib.
    for (std::size_t at = 0; at + crib.size() <= sample.text.size(); ++at) {
      while (first < sample.tokens.size() && sample.tokens[first].offset < at) ++first;
      bool fits = could_become(sample.text.substr(at, crib.size()), crib, keys_.alphabet);
      if (fits) form.pins.assign(form.length, -1);
      for (std::size_t i = first;
           fits && i < sample.tokens.size() && sample.tokens[i].offset < at + crib.size(); ++i) {
        if (!is_keyed(sample.tokens[i])) continue;
        const int c = sample.tokens[i].number;
        const int p = keys_.alphabet.at(crib, sample.tokens[i].offset - at).index;
        const int n = keys_.alphabet.size();
        const std::size_t column = way.moves[i] % form.length;
        const int shift = column < form.fewest_inverted ? n + mod(c + p, n) : mod(c - p, n);
        fits = form.pins[column] < 0 || form.pins[column] == shift;
        form.pins[column] = shift;
      }
      if (fits) placements.push_back(form);
    }
    return placements;
  }

  static double length_bits(std::size_t length) { return 2 + 1.5 * std::log2(length); }

  double offer(const Sample& sample, const Way& way, const std::vector<Shift>& shifts,
               Ranking& ranking) const {
    const int size = keys_.alphabet.size();
    std::vector<Affine> maps(shifts.size());
    std::ranges::transform(shifts, maps.begin(), [&](Shift shift) {
      return Affine{shifts_.is_inverted(shift) ? -1 : 1, shift % size};
    });
    auto [spelling, other_bits] = keys_.spell(maps, way);
    const double bits = way.bits + length_bits(maps.size()) +
                        static_cast<double>(maps.size()) * std::log2(size) + other_bits;
    const auto key = std::make_shared<const Key>(
        Key{std::move(spelling),
            rotating({keys_.alphabet, maps.size(), [&](std::size_t i) { return maps[i]; },
                      Direction::decode, way.advance, way.restart}),
            {},
            keys_.alphabet});
    return ranking.offer(*context_.cipher, key, bits,
                         LineMapper(sample.text, *context_.kernels).map(*key->transform));
  }

  SearchContext context_;
  WordKeys keys_;
  ShiftTable shifts_;
  std::vector<std::vector<float>> symbol_bits_;  ///< For each symbol, under each shift.
};

}  // namespace

std::unique_ptr<Search> periodic_search(const SearchContext& context, WordKeys keys) {
  return std::make_unique<PeriodicSearch>(context, std::move(keys));
}

}  // namespace untwist
