// The key search for `hill`. Each row of the inverse matrix determines every second or third
// plaintext letter, independently of the other rows. So the search scores every possible row by
// itself, and then combines only the most likely rows.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/ciphers/hill.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/shortlist.hpp"
#include "core/language/costs.hpp"

namespace untwist::hill {
namespace {

using Letters = std::vector<std::uint8_t>;

struct Row {
  Matrix factors;
  Letters plain;  ///< The plaintext letter that this row produces for each group.
};

Row row_of(std::size_t number, std::size_t size, const Letters& letters) {
  Row row{{}, Letters(letters.size() / size)};
  for (; row.factors.size() < size; number /= kModulus) row.factors.push_back(number % kModulus);
  for (std::size_t group = 0; group < row.plain.size(); ++group) {
    unsigned sum = 0;
    for (std::size_t i = 0; i < size; ++i) sum += row.factors[i] * letters[group * size + i];
    row.plain[group] = sum % kModulus;
  }
  return row;
}

/// Returns the rows that produce the most probable letter frequencies, among those that can occur
/// in an invertible matrix.
std::vector<Row> likely_rows(const Letters& letters, std::size_t size, std::size_t count,
                             const Quadgrams& table) {
  std::vector<int> costs(size == 2 ? kModulus * kModulus : kModulus * kModulus * kModulus);
  for (std::size_t number = 0; int& cost : costs) {
    const Row row = row_of(number++, size, letters);
    const int common =
        std::accumulate(row.factors.begin(), row.factors.end(), kModulus, std::gcd<int, int>);
    for (const std::uint8_t letter : row.plain) cost += table.cost_alone(letter);
    if (common != 1) cost = INT32_MAX;
  }
  std::vector<Row> rows;
  for (const std::size_t number : shortlist(costs, units(30), 8, count))
    rows.push_back(row_of(number, size, letters));
  return rows;
}

/// For each ordered pair of rows, returns the bigram cost of the second row's letters when each
/// follows the first row's letter from `lag` groups earlier.
std::vector<int> pair_costs(const std::vector<Row>& rows, std::size_t lag, const Quadgrams& table) {
  std::vector<int> costs;
  for (const Row& first : rows) {
    for (const Row& second : rows) {
      int& cost = costs.emplace_back();
      for (std::size_t i = lag; i < second.plain.size(); ++i)
        cost += table.cost_after(first.plain[i - lag], second.plain[i]);
    }
  }
  return costs;
}

/// Returns keys whose inverse matrices consist of `rows`, most likely first.
std::vector<Matrix> likely_keys(const std::vector<Row>& rows, std::size_t size, std::size_t wanted,
                                const Quadgrams& table) {
  const std::size_t count = rows.size();
  const std::vector<int> within = pair_costs(rows, 0, table);
  const std::vector<int> across = pair_costs(rows, 1, table);
  const auto picks_of = [&](std::size_t number) {
    return std::array{number % count, number / count % count, number / count / count};
  };
  std::vector<int> costs(size == 2 ? count * count : count * count * count);
  for (std::size_t number = 0; int& cost : costs) {
    const auto picks = picks_of(number++);
    cost = across[picks[size - 1] * count + picks[0]];
    for (std::size_t i = 1; i < size; ++i) cost += within[picks[i - 1] * count + picks[i]];
  }
  std::vector<Matrix> keys;
  for (const std::size_t number : shortlist(costs, 0, 50 * wanted, 0)) {
    Matrix decryption;
    for (std::size_t i = 0; i < size; ++i)
      std::ranges::copy(rows[picks_of(number)[i]].factors, std::back_inserter(decryption));
    if (auto key = inverse_of(decryption)) keys.push_back(std::move(*key));
    if (keys.size() == wanted) break;
  }
  return keys;
}

}  // namespace

void search(const Task& task) {
  const SearchContext& context = task.context;
  constexpr std::size_t kMaxGroups = 200;
  const Quadgrams& table = context.model->unspaced();
  if (!context.model->letters().is_latin()) return;
  for (const std::size_t size : {2, 3}) {
    const std::optional<Framing> framing = framing_in_groups(task, size);
    const Letters letters = letters_in_groups(task.node.text, size, kMaxGroups);
    if (!framing || letters.empty()) continue;
    const std::size_t count = std::min<std::size_t>(50 + 25 * context.options.effort, 250);
    const std::size_t wanted =
        std::min<std::size_t>(task.crib() != nullptr ? 200 : 15 + task.wanted, 1000);
    const double key_bits = 1 + static_cast<double>(size * size) * std::log2(kModulus);
    for (const Matrix& key :
         likely_keys(likely_rows(letters, size, count, table), size, wanted, table))
      offer_key(task, *framing, {spell(key), key_bits});
  }
}

}  // namespace untwist::hill
