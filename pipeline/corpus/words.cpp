#include "pipeline/corpus/words.hpp"

#include <vector>

#include "core/embedded.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kLongWords = 3500;

/// Each word as often as it occurs in English, roughly, so that any entry is a fair pick.
const std::vector<std::string_view>& word_pool() {
  static const std::vector<std::string_view> pool = [] {
    const std::vector<std::string_view> lines = split_lines(embedded::word_counts());
    const auto count = [](std::string_view line) {
      return parse_unsigned(line.substr(line.find(' ') + 1)).value_or(1);
    };
    const std::uint64_t rarest = count(lines.back());
    std::vector<std::string_view> words;
    for (const std::string_view line : lines)
      words.insert(words.end(), count(line) / rarest, line.substr(0, line.find(' ')));
    return words;
  }();
  return pool;
}

}  // namespace

void append_words(std::string& text, Shape shape, Random& random) {
  const std::vector<std::string_view>& pool = word_pool();
  for (auto left = shape == Shape::long_lines ? kLongWords : 4 + random.below(17); left > 0;
       --left) {
    text += pool[random.below(pool.size())];
    if (left > 1) text += ' ';
  }
}

}  // namespace untwist
