#include "core/crack/solvers/periodic/columns.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/crack/solvers/periodic/frequencies.hpp"
#include "core/language/costs.hpp"

namespace untwist {

Columns::Columns(const Tokens& tokens, std::span<const Cell> cells, const KeyConstraints& form,
                 const ShiftTable& shifts)
    : shifts_(&shifts), table_(tokens.table), columns_(form.length) {
  lay_out(tokens, cells);
  choose_shifts(tokens, cells, form);
}

void Columns::lay_out(const Tokens& tokens, std::span<const Cell> cells) {
  const Cell unknown{0, static_cast<std::uint16_t>(shifts_->size() + table_->unknown())};
  whole_.reserve(cells.size());
  for (Column& column : columns_) {
    column.touching.reserve(4 * cells.size() / columns_.size() + 4);
    column.completed.reserve(cells.size() / columns_.size() + 4);
  }
  Gram gram{unknown, unknown, unknown, unknown};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    gram = {gram[1], gram[2], gram[3], cells[i]};
    if (!tokens.list[i].counts) continue;
    whole_.push_back(gram);

    Gram known = gram;
    for (std::size_t k = 0; k < gram.size(); ++k) {
      if (!shifts_->is_keyed(gram[k])) continue;
      const auto same_column = [&](const Cell& cell) {
        return shifts_->is_keyed(cell) && cell.column == gram[k].column;
      };
      if (std::none_of(gram.begin(), gram.begin() + k, same_column))
        columns_[gram[k].column].touching.push_back(gram);
      if (gram[k].column > cells[i].column) std::fill_n(known.begin(), k + 1, unknown);
    }
    columns_[cells[i].column].completed.push_back(known);
  }
}

void Columns::choose_shifts(const Tokens& tokens, std::span<const Cell> cells,
                            const KeyConstraints& form) {
  const Frequencies frequencies(tokens, cells, {&form, 1}, *shifts_);
  for (std::size_t i = 0; i < form.length; ++i) {
    Column& column = columns_[i];
    if (!form.pins.empty() && form.pins[i] >= 0) {
      column.choices.push_back(form.pins[i]);
      continue;
    }
    const double margin = 6 + 1.5 * std::sqrt(column.completed.size());
    const Shift first = i < form.fewest_inverted ? shifts_->size() : 0;
    const Shift end = i < form.most_inverted ? shifts_->end() : shifts_->size();
    for (Shift shift = first; shift < end; ++shift) {
      if (frequencies.bits(i, shift) <=
          frequencies.marginal_bits(i, shifts_->is_inverted(shift)) + margin)
        column.choices.push_back(shift);
    }
  }
}

std::vector<Arrangement> Columns::neighbours(Arrangement key, double margin) const {
  std::vector<Arrangement> keys;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Shift own = key[i];
    const int own_cost = cost(columns_[i].touching, key.data());
    for (const Shift shift : columns_[i].choices) {
      if (shift == own || !allows(key.data(), i, shift)) continue;
      key[i] = shift;
      if (in_bits(cost(columns_[i].touching, key.data()) - own_cost) < margin) keys.push_back(key);
    }
    key[i] = own;
  }
  return keys;
}

int Columns::cost(std::span<const Gram> grams, const Shift* key) const {
  const auto plain = [&](const Cell& cell) {
    return shifts_->plain(key[cell.column], cell.number);
  };
  int total = 0;
  for (const Gram& gram : grams) {
    const auto last = plain(gram[3]);
    total += last.surcharge + table_->cost(plain(gram[0]).symbol, plain(gram[1]).symbol,
                                           plain(gram[2]).symbol, last.symbol);
  }
  return total;
}

// Enforces the rule that the inverted positions come first.
bool Columns::allows(const Shift* key, std::size_t column, Shift shift) const {
  if (shifts_->is_inverted(shift)) return column == 0 || shifts_->is_inverted(key[column - 1]);
  return column + 1 == columns_.size() || !shifts_->is_inverted(key[column + 1]);
}

// This is a beam search. Adjacent columns hold adjacent letters, so a prefix of the key can be
// scored without the rest. The fewer letters each column has, the wider the beam is.
std::vector<Optimum> Columns::solve() const {
  constexpr std::size_t kResults = 3;
  constexpr int kMaxBehind = units(20);
  const std::size_t length = columns_.size();
  const std::size_t width = std::clamp<std::size_t>(400 * length / (whole_.size() + 1), 4, 24);
  Arrangement keys(length);  // The keys in the beam, concatenated.
  std::vector<int> costs{0};
  std::vector<std::tuple<int, std::uint8_t, Shift>> longer;
  for (std::size_t column = 0; column < length; ++column) {
    longer.clear();
    int least = INT_MAX - kMaxBehind;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      Shift* key = &keys[i * length];
      for (const Shift shift : columns_[column].choices) {
        if (!allows(key, column, shift)) continue;
        key[column] = shift;
        const int total = costs[i] + cost(columns_[column].completed, key);
        least = std::min(least, total);
        if (total <= least + kMaxBehind) longer.emplace_back(total, i, shift);
      }
    }
    std::erase_if(longer, [&](const auto& one) { return std::get<0>(one) > least + kMaxBehind; });
    const auto kept = static_cast<std::ptrdiff_t>(std::min(width, longer.size()));
    std::ranges::partial_sort(longer, longer.begin() + kept);
    longer.resize(kept);
    const Arrangement shorter = std::exchange(keys, Arrangement(kept * length));
    costs.clear();
    for (Shift* key = keys.data(); const auto& [total, i, shift] : longer) {
      std::copy_n(&shorter[i * length], column, key);
      std::exchange(key, key + length)[column] = shift;
      costs.push_back(total);
    }
  }
  std::vector<Optimum> found;
  for (const Shift* key = keys.data(); found.size() < costs.size(); key += length)
    found.push_back({{key, key + length}, cost(whole_, key)});
  std::ranges::stable_sort(found, {}, &Optimum::cost);
  found.resize(std::min(found.size(), kResults));
  return found;
}

}  // namespace untwist
