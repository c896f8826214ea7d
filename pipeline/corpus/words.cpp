#include "pipeline/corpus/words.hpp"

#include <array>
#include <cstring>
#include <vector>

#include "core/embedded.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kLongWords = 3500;

/// One copy of a fixed size moves any word.
struct Word {
  std::array<char, 16> letters;  ///< And then a space. The longest word has 15.
  std::uint8_t size;             ///< With that.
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

  /// Gives `take` that many words.
  template <typename Take>
  void draw(std::size_t count, Random& random, Take take) const {
    random.many_below(pick_count_, count, [&](std::uint64_t pick) { take(words_[picks_[pick]]); });
  }

 private:
  std::vector<Word> words_;
  /// Each word as often as it occurs in English, roughly, so that any entry is a fair pick.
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
