#include "core/crack/solvers/word/columns.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/crack/solvers/word/frequencies.hpp"
#include "core/language/costs.hpp"

namespace untwist {

Columns::Columns(const Tokens& tokens, std::span<const std::uint32_t> moves, KeyForm form,
                 const ShiftTable& shifts)
    : form_(std::move(form)),
      shifts_(&shifts),
      model_(tokens.table),
      choices_(form_.length),
      touching_(form_.length),
      completed_(form_.length) {
  lay_out(tokens, moves);
  choose_shifts(tokens, moves);
}

void Columns::lay_out(const Tokens& tokens, std::span<const std::uint32_t> moves) {
  const Cell unknown{0, static_cast<std::uint8_t>(shifts_->size() + model_->unknown())};
  const auto is_keyed = [&](const Cell& cell) { return cell.number < shifts_->size(); };
  whole_.reserve(tokens.list.size());
  for (auto& grams : touching_) grams.reserve(4 * tokens.list.size() / form_.length + 4);
  for (auto& grams : completed_) grams.reserve(tokens.list.size() / form_.length + 4);
  Gram gram{unknown, unknown, unknown, unknown};
  std::uint16_t column = 0;  // A token that is not keyed takes the previous symbol's column.
  for (std::size_t i = 0; i < tokens.list.size(); ++i) {
    const Token& token = tokens.list[i];
    if (tokens.is_keyed(token)) column = moves[i] % form_.length;
    gram = {gram[1], gram[2], gram[3], Cell{column, token.number}};
    if (!token.counts) continue;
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

void Columns::choose_shifts(const Tokens& tokens, std::span<const std::uint32_t> moves) {
  const Frequencies frequencies(tokens, moves, {&form_, 1}, *shifts_);
  for (std::size_t column = 0; column < form_.length; ++column) {
    if (!form_.pins.empty() && form_.pins[column] >= 0) {
      choices_[column].push_back(form_.pins[column]);
      continue;
    }
    const double margin = 6 + 1.5 * std::sqrt(completed_[column].size());
    const Shift first = column < form_.fewest_inverted ? shifts_->size() : 0;
    const Shift end = column < form_.most_inverted ? shifts_->end() : shifts_->size();
    for (Shift shift = first; shift < end; ++shift) {
      // Any shift fits an empty column, and trying them all would crowd useful keys out of the
      // beam.
      if (touching_[column].empty() && shift % shifts_->size() != 0) continue;
      if (frequencies.bits(column, shift) <=
          frequencies.open_bits(column, shifts_->is_inverted(shift)) + margin)
        choices_[column].push_back(shift);
    }
  }
}

std::vector<Columns::Shifts> Columns::solve() const {
  constexpr std::size_t kClimbed = 2;
  constexpr std::size_t kMost = 6;
  using Ranked = std::pair<int, Shifts>;
  std::vector<Ranked> ranked;
  for (Shifts& key : beam_search()) ranked.emplace_back(cost(whole_, key.data()), std::move(key));
  std::ranges::stable_sort(ranked, {}, &Ranked::first);
  for (std::size_t i = 0, count = std::min(ranked.size(), kClimbed); i < count; ++i) {
    Shifts key = ranked[i].second;
    best_of_runs(key);
    ranked.emplace_back(cost(whole_, key.data()), std::move(key));
  }
  std::ranges::stable_sort(ranked, {}, &Ranked::first);
  std::vector<Shifts> keys;
  for (auto& [total, key] : ranked) {
    if (keys.size() == kMost || total > ranked[0].first + units(12)) break;
    if (std::ranges::count(keys, key) == 0) keys.push_back(std::move(key));
  }
  return keys;
}

std::vector<Columns::Shifts> Columns::neighbours(const Shifts& key) const {
  // The full score tolerates an unusual word, so it may prefer a key whose quadgram cost is far
  // worse.
  constexpr int kMaxBehind = units(24);
  constexpr std::size_t kMost = 12;
  std::vector<std::tuple<int, std::size_t, Shift>> changes;
  Shifts other = key;
  for (std::size_t column = 0; column < form_.length; ++column) {
    const int own = cost(touching_[column], key.data());
    for (const Shift shift : choices_[column]) {
      if (shift == key[column] || !allows(key.data(), column, shift)) continue;
      other[column] = shift;
      const int behind = cost(touching_[column], other.data()) - own;
      if (behind < kMaxBehind) changes.emplace_back(behind, column, shift);
    }
    other[column] = key[column];
  }
  std::ranges::sort(changes);
  changes.resize(std::min(changes.size(), kMost));
  std::vector<Shifts> keys;
  for (const auto& [behind, column, shift] : changes) keys.emplace_back(key)[column] = shift;
  return keys;
}

int Columns::cost(std::span<const Gram> grams, const Shift* key) const {
  const auto plain = [&](const Cell& cell) {
    return shifts_->plain(key[cell.column], cell.number);
  };
  int total = 0;
  for (const Gram& gram : grams) {
    const auto last = plain(gram[3]);
    total += last.surcharge + model_->cost(plain(gram[0]).symbol, plain(gram[1]).symbol,
                                           plain(gram[2]).symbol, last.symbol);
  }
  return total;
}

// Enforces the rule that the inverted positions come first.
bool Columns::allows(const Shift* key, std::size_t column, Shift shift) const {
  if (shifts_->is_inverted(shift)) return column == 0 || shifts_->is_inverted(key[column - 1]);
  return column + 1 == form_.length || !shifts_->is_inverted(key[column + 1]);
}

// Adjacent columns hold adjacent letters, so a prefix of the key can be scored without the rest.
// The fewer letters each column has, the wider the beam is.
std::vector<Columns::Shifts> Columns::beam_search() const {
  constexpr int kMaxBehind = units(20);
  const std::size_t length = form_.length;
  const std::size_t width = std::clamp<std::size_t>(400 * length / (whole_.size() + 1), 4, 24);
  Shifts keys(length);  // The keys in the beam, concatenated.
  std::vector<int> costs{0};
  std::vector<std::tuple<int, std::uint8_t, Shift>> longer;
  for (std::size_t column = 0; column < length; ++column) {
    longer.clear();
    int least = INT_MAX - kMaxBehind;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      Shift* key = &keys[i * length];
      for (const Shift shift : choices_[column]) {
        if (!allows(key, column, shift)) continue;
        key[column] = shift;
        const int total = costs[i] + cost(completed_[column], key);
        least = std::min(least, total);
        if (total <= least + kMaxBehind) longer.emplace_back(total, i, shift);
      }
    }
    std::erase_if(longer, [&](const auto& one) { return std::get<0>(one) > least + kMaxBehind; });
    const auto kept = static_cast<std::ptrdiff_t>(std::min(width, longer.size()));
    std::ranges::partial_sort(longer, longer.begin() + kept);
    longer.resize(kept);
    const Shifts shorter = std::exchange(keys, Shifts(kept * length));
    costs.clear();
    for (Shift* key = keys.data(); const auto& [total, i, shift] : longer) {
      std::copy_n(&shorter[i * length], column, key);
      std::exchange(key, key + length)[column] = shift;
      costs.push_back(total);
    }
  }
  std::vector<Shifts> found;
  for (auto key = keys.begin(); key != keys.end(); key += static_cast<std::ptrdiff_t>(length))
    found.emplace_back(key, key + static_cast<std::ptrdiff_t>(length));
  return found;
}

// The beam search scored each column with its left context only. This hill climbing rescores each
// column with the context on both sides.
void Columns::best_of_runs(Shifts& key) const {
  for (std::size_t column = 0, settled = 0; settled < key.size();
       column = (column + 1) % key.size()) {
    const Shift own = key[column];
    std::pair best(cost(touching_[column], key.data()), own);
    ++settled;
    for (const Shift shift : choices_[column]) {
      if (shift == own || !allows(key.data(), column, shift)) continue;
      key[column] = shift;
      const int total = cost(touching_[column], key.data());
      if (total >= best.first) continue;
      best = {total, shift};
      settled = 1;
    }
    key[column] = best.second;
  }
}

}  // namespace untwist
