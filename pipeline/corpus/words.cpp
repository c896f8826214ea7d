#include "pipeline/corpus/words.hpp"

#include <array>
#include <cstring>
#include <vector>

#include "core/embedded.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kLongWords = 3500;

/// A word in a fixed-size array, so that any word can be copied with one fixed-size memcpy.
struct Word {
  std::array<char, 16> letters;  ///< The word and a space. The longest word has 15 letters.
  std::uint8_t size;             ///< The length, including the space.
};

class WordPool {
 public:
  WordPool() {
    const std::vector<std::string_view> lines = split_lines(embedded::word_counts());
    const auto count = [](std::string_view line) {
      return parse_unsigned(line.substr(line.find(' ') + 1)).value_or(1);
    };
    const std::uint64_t rarest = count(lines.back());
    for (const std::string_view line : lines) {
      picks_.insert(picks_.end(), count(line) / rarest, words_.size());
      Word& word = words_.emplace_back();
      word.size = line.substr(0, line.find(' ') + 1).copy(word.letters.data(), word.letters.size());
    }
    pick_count_ = Divisor(picks_.size());
  }

  /// Calls `take` with each of `count` random words.
  template <typename Take>
  void draw(std::size_t count, Random& random, Take take) const {
    random.many_below(pick_count_, count, [&](std::uint64_t pick) { take(words_[picks_[pick]]); });
  }

 private:
  std::vector<Word> words_;
  /// Indices into `words_`. Each index is repeated roughly in proportion to the word's frequency in
  /// English, so that a uniformly chosen entry follows that distribution.
  std::vector<std::uint16_t> picks_;
  Divisor pick_count_;
};

}  // namespace

void append_words(std::string& text, Shape shape, Random& random) {
  static const WordPool pool;
  const std::size_t count = shape == Shape::long_lines ? kLongWords : 4 + random.below(17);
  std::array<char, kLongWords * sizeof(Word::letters)> line;
  std::size_t size = 0;
  pool.draw(count, random, [&](const Word& word) {
    std::memcpy(&line[size], &word.letters, sizeof word.letters);
    size += word.size;
  });
  text.append(line.data(), size - 1);
}

}  // namespace untwist
