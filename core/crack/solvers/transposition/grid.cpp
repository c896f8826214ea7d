#include "core/crack/solvers/transposition/grid.hpp"

#include <algorithm>

namespace untwist {

Grid::Grid(const MovedText& moved, Readout readout, std::size_t width)
    : moved_(&moved),
      readout_(readout),
      width_(width),
      most_shifts_(readout == Readout::by_columns ? width + 1 : 2) {
  constexpr std::size_t kMaxMessageGroups = 4;
  for (const MovedText::Symbols& message : moved.messages) {
    const std::size_t long_columns = readout == Readout::by_columns ? message.size() % width : 0;
    auto group = std::ranges::find(groups_, long_columns, &MessageGroup::long_columns);
    if (group == groups_.end() && groups_.size() == kMaxMessageGroups) continue;
    if (group == groups_.end()) group = groups_.insert(group, {long_columns});
    group->messages.push_back(&message);
  }
}

// The first `long_columns` columns are one symbol longer, which shifts all columns that are read
// after them.
Grid::Shifts Grid::shifts(const Arrangement& ranks, std::size_t long_columns) const {
  Shifts by_rank{};
  if (readout_ == Readout::by_rows) return by_rank;
  for (std::size_t column = 0; column < long_columns; ++column) by_rank[ranks[column]] = 1;
  for (std::size_t rank = 0, sum = 0; rank < width_; ++rank)
    sum += std::exchange(by_rank[rank], sum);
  return by_rank;
}

void Grid::read(const Arrangement& ranks, std::size_t most, auto start_message, auto take) const {
  for (const MovedText::Symbols& message : moved_->messages) {
    const std::size_t rows = message.size() / width_;
    const Shifts shift = shifts(ranks, message.size() % width_);
    std::array<std::size_t, kWidest> starts;
    for (std::size_t column = 0; column < width_; ++column)
      starts[column] = start_of({ranks[column], shift[ranks[column]]}, rows);
    std::size_t count =
        std::min(most, readout_ == Readout::by_columns ? message.size() : rows * width_);
    most -= count;
    start_message();
    for (const std::uint8_t* row = message.data(); count > 0; row += count > 0 ? stride() : 0) {
      const std::size_t columns = std::min(count, width_);
      for (std::size_t column = 0; column < columns; ++column) take(row[starts[column]]);
      count -= columns;
    }
    if (most == 0) break;
  }
}

[[gnu::flatten]] int Grid::cost(const Arrangement& ranks) const {
  int sum = 0;
  QuadgramScorer scorer(*moved_->table);
  read(
      ranks, std::max<std::size_t>(240, 16 * width_),
      [&] { scorer = QuadgramScorer(*moved_->table); },
      [&](std::uint8_t symbol) { sum += scorer.add(symbol); });
  return sum;
}

[[gnu::flatten]] void Grid::decode(const Arrangement& ranks, std::size_t most,
                                   MovedText::Symbols& plain) const {
  plain.resize(most);
  std::uint8_t* to = plain.data();
  read(ranks, most, [] {}, [&](std::uint8_t symbol) { *to++ = symbol; });
  plain.resize(to - plain.data());
}

int Grid::rough_cost(const Arrangement& ranks) {
  constexpr std::int16_t kUnknown = INT16_MIN;
  const std::size_t places = width_ * most_shifts_;
  int sum = 0;
  for (MessageGroup& group : groups_) {
    group.sums.resize(places * places, kUnknown);
    const Shifts shift = shifts(ranks, group.long_columns);
    Place left{ranks[0], shift[ranks[0]]};
    const Place next_row{left.rank, left.shift + 1};
    for (std::size_t column = 1; column <= width_; ++column) {
      const Place right = column < width_ ? Place{ranks[column], shift[ranks[column]]} : next_row;
      std::int16_t& known = group.sums[(left.rank * most_shifts_ + left.shift) * places +
                                       right.rank * most_shifts_ + right.shift];
      if (known == kUnknown) known = static_cast<std::int16_t>(pair_cost(group, left, right));
      sum += known;
      left = right;
    }
  }
  return sum;
}

// Sums the bigram costs minus the unigram costs of the right column, so that a column gains nothing
// from having common symbols.
int Grid::pair_cost(const MessageGroup& group, Place left, Place right) const {
  const Quadgrams& table = *moved_->table;
  int sum = 0;
  std::size_t rows_left = 40;
  for (const MovedText::Symbols* message : group.messages) {
    const std::size_t rows = message->size() / width_;
    std::size_t first = start_of(left, rows);
    std::size_t second = start_of(right, rows);
    for (std::size_t row = 0; row < rows && rows_left > 0 && second < message->size();
         ++row, --rows_left) {
      sum += table.cost_after((*message)[first], (*message)[second]) -
             table.cost_alone((*message)[second]);
      first += stride();
      second += stride();
    }
  }
  return sum;
}

}  // namespace untwist
