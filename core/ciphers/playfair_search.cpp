// The key search for `playfair`. A key is represented as the letter in each cell of the square.

#include <algorithm>
#include <cmath>

#include "core/ciphers/playfair.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/solvers/dictionary.hpp"
#include "core/crack/solvers/local_search.hpp"

namespace untwist::playfair {
namespace {

constexpr std::size_t kPairs = kCells * kCells;

/// Returns the letter that the square lacks. That is J, unless the ciphertext has a J and lacks
/// another letter, most likely Q.
int omitted_letter(std::string_view text) {
  for (const char letter : std::string_view("jqzxkvwybfgpmucdlhrsnioate")) {
    if (text.find(letter) == text.npos && text.find(to_upper(letter)) == text.npos)
      return letter - 'a';
  }
  return 'j' - 'a';
}

/// Returns the cost of every sequence of two plaintext digraphs, halved so that it fits in a byte.
std::vector<std::uint8_t> pair_costs(const Quadgrams& table, int omitted) {
  std::vector<std::uint8_t> costs(kPairs * kPairs);
  const std::size_t none = table.unknown();
  for (std::size_t i = 0; std::uint8_t& cost : costs) {
    const auto letter = [number = i++, omitted](std::size_t weight) {
      return latin_letter(number / weight % kCells, omitted);
    };
    const std::size_t a = letter(kCells * kPairs);
    const std::size_t b = letter(kPairs);
    const std::size_t c = letter(kCells);
    const std::size_t d = letter(1);
    const int first = table.cost_alone(a) + table.cost_after(a, b);
    const int second = table.cost(none, a, b, c) + table.cost(a, b, c, d);
    cost = std::min(first + second, units(30)) / 2;
  }
  return costs;
}

class Digraphs {
 public:
  Digraphs(const std::vector<std::uint8_t>& letters, const Quadgrams& table, int omitted)
      : costs_(pair_costs(table, omitted)) {
    for (std::size_t i = 0; i < letters.size(); i += 2) {
      const Pair pair{square_letter(letters[i], omitted), square_letter(letters[i + 1], omitted)};
      text_.push_back(std::ranges::find(kinds_, pair) - kinds_.begin());
      if (text_.back() == kinds_.size()) kinds_.push_back(pair);
    }
  }

  int cost(const Arrangement& square) const {
    static constexpr auto kMoves = [] {
      std::array<Pair, kPairs> moves{};
      for (int i = 0; i < std::ssize(moves); ++i)
        moves[i] = moved(i / kCells, i % kCells, kSide - 1);
      return moves;
    }();
    std::array<std::uint8_t, kCells> cells;
    for (std::uint8_t cell = 0; cell < kCells; ++cell) cells[square[cell]] = cell;
    std::array<std::uint16_t, kPairs> plain;
    for (std::size_t i = 0; const Pair pair : kinds_) {
      const Pair to = kMoves[cells[pair[0]] * kCells + cells[pair[1]]];
      plain[i++] = square[to[0]] * kCells + square[to[1]];
    }
    int sum = 0;
    std::size_t last = plain[text_.back()];
    for (const std::uint16_t kind : text_)
      sum += costs_[std::exchange(last, plain[kind]) * kPairs + plain[kind]];
    return 2 * sum;
  }

 private:
  std::vector<std::uint8_t> costs_;
  std::vector<Pair> kinds_;
  std::vector<std::uint16_t> text_;  ///< The text's digraphs, as indices into `kinds_`.
};

/// Permutes `square` so that each cell gets the letter that was in the cell `from(row, column)`.
void rearrange(Arrangement& square, auto from) {
  std::array<std::uint8_t, kCells> old;
  std::ranges::copy(square, old.begin());
  for (int cell = 0; cell < kCells; ++cell) square[cell] = old[from(cell / kSide, cell % kSide)];
}

/// The annealing move. It usually swaps two letters, but sometimes swaps rows or columns, or
/// transposes or reverses the square. A square whose rows or columns are out of order decrypts most
/// pairs correctly, and is a local optimum that no swap of two letters escapes.
void change_square(Arrangement& square, RandomDigits& digits) {
  const std::size_t kind = digits.below(40);
  if (kind >= 5) return swap_two(square, digits);
  const std::pair two = digits.two_below(kSide);
  const auto swapped = [&](std::size_t i) {
    return i == two.first ? two.second : i == two.second ? two.first : i;
  };
  if (kind < 2)
    return rearrange(square, [&](int row, int column) { return swapped(row) * kSide + column; });
  if (kind < 4)
    return rearrange(square, [&](int row, int column) { return row * kSide + swapped(column); });
  rearrange(square, [&](int row, int column) {
    return two.first % 2 == 0 ? column * kSide + row : kCells - 1 - row * kSide - column;
  });
}

/// Cyclic shifts of the rows and columns give equivalent squares. This returns the one with the
/// shortest keyword.
Arrangement simplest_square(const Arrangement& square) {
  std::vector<Arrangement> turned(kCells, square);
  for (int start = 0; start < kCells; ++start) {
    rearrange(turned[start], [&](int row, int column) {
      return (row + start / kSide) % kSide * kSide + (column + start) % kSide;
    });
  }
  return *std::ranges::min_element(
      turned, {}, [](const Arrangement& each) { return std::pair(keyword_of(each).size(), each); });
}

/// Only a square without J can be written as a keyword. `word` is empty unless it gives the square.
FoundKey key_of(const Arrangement& square, int omitted, std::string_view word) {
  const double bits = std::min({bits_of_order(kCells - 1, kCells - 1), bits_as_keyword(square) + 2,
                                word.empty() ? HUGE_VAL : tuning::kDictionaryWordBits});
  if (omitted == 'j' - 'a')
    return {word.empty() ? spelled(keyword_of(square), square_letters()) : std::string(word), bits};
  std::string letters;
  for (const std::uint8_t letter : square)
    letters += static_cast<char>('a' + latin_letter(letter, omitted));
  return {letters, bits + 2};
}

/// Playfair ciphertext never contains the omitted letter or a pair of identical letters. A few
/// exceptions are tolerated, and a short text is rejected.
bool could_be_playfair(const std::vector<std::uint8_t>& letters, int omitted) {
  constexpr std::size_t kMin = 24;
  std::size_t odd = std::ranges::count(letters, omitted);
  for (std::size_t i = 0; i < letters.size(); i += 2) odd += letters[i] == letters[i + 1] ? 1 : 0;
  return letters.size() >= kMin && 150 * odd <= letters.size();
}

std::vector<Optimum> annealed_squares(const Task& task, const Digraphs& text, std::size_t letters) {
  const auto cost = [&](const Arrangement& square) { return text.cost(square); };
  // Annealing finds the correct square only in a narrow temperature range, so each run stays in
  // that range before it cools.
  const double temperature = 4 + static_cast<double>(letters) / 25;
  const Schedule hot{
      .steps = 100'000, .first_temperature = temperature, .last_temperature = 0.8 * temperature};
  const Schedule cold{.steps = 3000, .first_temperature = temperature / 3, .last_temperature = 0};
  // The first of these passes is short, so that every language gets one before any gets the second.
  // In the second, a short text needs far more runs than a long one.
  const std::size_t runs = task.pass == 1
                               ? 5000 / std::max<std::size_t>(letters, 200)
                               : std::clamp<std::size_t>(10'000'000 / letters / letters, 30, 450);
  return best_of_runs(task, {.runs = runs, .agreeing = 2}, [&](std::size_t, Random& random) {
    const Optimum near = anneal(random_order(kCells, random), hot, random, change_square, cost);
    return anneal(near.key, cold, random, change_square, cost);
  });
}

}  // namespace

void search(const Task& task) {
  const SearchContext& context = task.context;
  const std::size_t most_pairs = task.pass == 0 ? 40 : 400;
  constexpr std::size_t kMinToAnneal = 80;
  const std::string_view ciphertext = task.node.wide_sample();
  const int omitted = omitted_letter(ciphertext);
  const std::optional<Framing> framing = framing_in_groups(task, 2);
  const std::vector<std::uint8_t> letters = letters_in_groups(ciphertext, 2, most_pairs);
  if (!framing || letters.empty() || !context.model->letters().is_latin()) return;
  if (context.is_guess &&
      !could_be_playfair(letters_in_groups(ciphertext, 2, kCrackSample), omitted))
    return;

  if (context.is_guess && task.pass > 0 && letters.size() < kMinToAnneal) return;
  const Digraphs text(letters, context.model->unspaced(), omitted);
  const auto cost = [&](const Arrangement& square) { return text.cost(square); };

  std::vector<Optimum> optima;
  WordsByKey words;
  if (task.pass == 0) {
    for (const DictionaryWord& found :
         best_words(Alphabet(Alphabet::latin().spelling().erase(omitted, 1)), cost)) {
      optima.push_back({found.order, found.cost});
      words.emplace(simplest_square(found.order), found.word);
    }
  } else {
    optima = annealed_squares(task, text, letters.size());
  }
  LocalSearch search(task, [&](const Arrangement& square) {
    const Arrangement simplest = simplest_square(square);
    FoundKey key = key_of(simplest, omitted, words[simplest]);
    if (omitted == 'j' - 'a' && ciphertext.find_first_of("jJ") != std::string_view::npos)
      key.uncertainty = {
          1, "the text has all 26 letters, but a Playfair square has only 25, so J was read as I"};
    return offer_key(task, *framing, std::move(key));
  });
  search.visit(optima);
  search.explore(exchanges, cost);
}

}  // namespace untwist::playfair
