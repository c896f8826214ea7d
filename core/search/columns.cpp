#include "core/search/columns.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/modular.hpp"

namespace untwist {

ShiftTable::ShiftTable(const Alphabet& alphabet, const LanguageModel& model)
    : size_(alphabet.size()), plain_(size_ + model.spaced().symbols()) {
  const auto seen_by_model = [&](std::string_view symbol) -> Plain {
    const Character letter = model.letters().at(symbol, 0);
    int bits = letter.is_symbol() || symbol == " " ? 0 : 4;
    if (letter.capital) bits = 1;
    return {static_cast<std::uint8_t>(model.spaced().symbol(letter)),
            static_cast<std::uint8_t>(bits * Quadgrams::kUnitsPerBit)};
  };
  for (std::size_t shift = 0; shift < 2 * size_; ++shift) {
    for (int number = 0; number < alphabet.size(); ++number)
      plain_[number][shift] = seen_by_model(alphabet.spelling(plain_number(shift, number)));
    for (std::size_t symbol = 0; symbol < model.spaced().symbols(); ++symbol)
      plain_[size_ + symbol][shift] = {static_cast<std::uint8_t>(symbol), 0};
  }
}

int ShiftTable::plain_number(Shift shift, int cipher) const {
  return mod(is_inverted(shift) ? shift - cipher : cipher - shift, static_cast<int>(size_));
}

Columns::Columns(std::span<const Token> tokens, std::span<const std::uint32_t> moves, KeyForm form,
                 const ShiftTable& shifts, const Quadgrams& model)
    : form_(std::move(form)),
      shifts_(&shifts),
      model_(&model),
      touching_(form_.length),
      completed_(form_.length) {
  const Cell unknown{0, static_cast<std::uint8_t>(shifts.size() + model.unknown())};
  const auto is_keyed = [&](const Cell& cell) { return cell.number < shifts.size(); };
  Gram gram{unknown, unknown, unknown, unknown};
  std::uint32_t column = 0;  // A token that passes belongs with the symbol before it.
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].number < shifts.size()) column = moves[i] % form_.length;
    gram = {gram[1], gram[2], gram[3], Cell{column, tokens[i].number}};
    whole_.push_back(gram);

    Gram known = gram;
    for (std::size_t k = 0; k < gram.size(); ++k) {
      if (!is_keyed(gram[k])) continue;
      const auto same_column = [&](const Cell& cell) {
        return is_keyed(cell) && cell.column == gram[k].column;
      };
      if (std::none_of(gram.begin(), gram.begin() + k, same_column))
        touching_[gram[k].column].push_back(gram);
      if (gram[k].column > column) std::fill_n(known.begin(), k + 1, unknown);
    }
    completed_[column].push_back(known);
  }
}

std::vector<std::vector<Shift>> Columns::solve() const {
  constexpr std::size_t kClimbed = 3;
  const auto total = [&](const Shifts& key) { return cost(whole_, key); };
  std::vector<Shifts> keys = beam_search();
  std::vector<std::pair<int, Shifts>> ranked;
  ranked.reserve(keys.size());
  for (Shifts& key : keys) ranked.emplace_back(total(key), std::move(key));
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kClimbed));
  for (auto& [units, key] : ranked) {
    climb(key);
    units = total(key);
  }
  keys = {std::ranges::min(ranked).second};

  constexpr int kRivalUnits = 5 * Quadgrams::kUnitsPerBit;
  constexpr std::size_t kMostRivals = 8;
  for (std::size_t column = 0; column < form_.length; ++column) {
    Shifts rival = keys[0];
    const int limit = cost(touching_[column], rival) + kRivalUnits;
    for (Shift shift = 0; shift < shifts_->end() && keys.size() <= kMostRivals; ++shift) {
      if (shift == keys[0][column] || !allows(keys[0], column, shift)) continue;
      rival[column] = shift;
      if (cost(touching_[column], rival) < limit) keys.push_back(rival);
    }
  }
  return keys;
}

int Columns::cost(std::span<const Gram> grams, const Shifts& key) const {
  const auto plain = [&](const Cell& cell) {
    return shifts_->plain(key[cell.column], cell.number);
  };
  int units = 0;
  for (const Gram& gram : grams) {
    const auto last = plain(gram[3]);
    units += last.surcharge + model_->cost(plain(gram[0]).symbol, plain(gram[1]).symbol,
                                           plain(gram[2]).symbol, last.symbol);
  }
  return units;
}

bool Columns::allows(const Shifts& key, std::size_t column, Shift shift) const {
  if (!form_.pins.empty() && form_.pins[column] >= 0) return shift == form_.pins[column];
  // A column without symbols can have any shift; trying each would only crowd out real choices.
  if (touching_[column].empty() && shift % shifts_->size() != 0) return false;
  if (shifts_->is_inverted(shift)) {
    return column < form_.most_inverted && (column == 0 || shifts_->is_inverted(key[column - 1]));
  }
  return column >= form_.fewest_inverted &&
         (column + 1 == key.size() || !shifts_->is_inverted(key[column + 1]));
}

// Neighbouring columns hold neighbouring letters, so a key's start can be judged without its rest.
// The fewer letters a column has, the more starts are kept.
std::vector<Columns::Shifts> Columns::beam_search() const {
  const std::size_t width =
      std::clamp<std::size_t>(400 * form_.length / (whole_.size() + 1), 2, 24);
  std::vector<Shifts> keys{Shifts(form_.length)};
  std::vector<int> costs{0};
  for (std::size_t column = 0; column < form_.length; ++column) {
    std::vector<std::tuple<int, std::size_t, Shift>> longer;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (Shift shift = 0; shift < shifts_->end(); ++shift) {
        if (!allows(keys[i], column, shift)) continue;
        keys[i][column] = shift;
        longer.emplace_back(costs[i] + cost(completed_[column], keys[i]), i, shift);
      }
    }
    const auto kept = static_cast<std::ptrdiff_t>(std::min(width, longer.size()));
    std::ranges::partial_sort(longer, longer.begin() + kept);
    longer.resize(kept);
    const std::vector<Shifts> shorter = std::exchange(keys, {});
    costs.clear();
    for (const auto& [units, i, shift] : longer) {
      keys.emplace_back(shorter[i])[column] = shift;
      costs.push_back(units);
    }
  }
  return keys;
}

// The beam saw each column with the context on its left only. This gives each the whole.
void Columns::climb(Shifts& key) const {
  for (std::size_t column = 0, settled = 0; settled < key.size();
       column = (column + 1) % key.size()) {
    std::pair best(cost(touching_[column], key), key[column]);
    ++settled;
    for (Shift shift = 0; shift < shifts_->end(); ++shift) {
      if (!allows(key, column, shift)) continue;
      key[column] = shift;
      const int units = cost(touching_[column], key);
      if (units >= best.first) continue;
      best = {units, shift};
      settled = 1;
    }
    key[column] = best.second;
  }
}

}  // namespace untwist
