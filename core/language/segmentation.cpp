#include "core/language/segmentation.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <utility>

#include "core/language/costs.hpp"

namespace untwist {
namespace {

/// Returns whether a word starts at each of `letters`. They are divided in overlapping blocks, so
/// that the memory needed does not grow with their number.
std::vector<bool> word_starts(const LanguageModel& model, std::span<const std::uint8_t> letters) {
  constexpr std::size_t kBlock = 4096;
  constexpr std::size_t kOverlap = 64;
  std::vector<bool> starts;
  while (starts.size() < letters.size()) {
    const std::span rest = letters.subspan(starts.size());
    const std::span block = rest.first(std::min(rest.size(), kBlock));
    LongGramScorer scorer(model, model.unspaced());
    std::vector<int> costs(block.size());
    std::ranges::transform(block, costs.begin(), [&](auto letter) { return scorer.add(letter); });
    std::vector<bool> found = likeliest_words(model, block, costs).starts;
    found[0] = true;
    std::size_t kept = rest.size() > kBlock ? kBlock - kOverlap : found.size();
    while (kept < found.size() && !found[kept]) ++kept;
    starts.insert(starts.end(), found.begin(), found.begin() + static_cast<std::ptrdiff_t>(kept));
  }
  return starts;
}

/// Returns the cost of `letters` as the start of a word that was cut off.
int unfinished_word_cost(const LanguageModel& model, std::span<const std::uint8_t> letters) {
  LongGramScorer scorer(model, model.spaced());
  scorer.restart();
  int cost = units(tuning::kCutOffBits);
  for (const std::uint8_t letter : letters) cost += scorer.add(letter);
  return cost;
}

}  // namespace

Segmentation likeliest_words(const LanguageModel& model, std::span<const std::uint8_t> letters,
                             std::span<const int> ngram_cost) {
  constexpr std::size_t kLongestWord = 16;
  const Lexicon& words = model.words();
  struct Path {
    Lexicon::Hash last_word;  ///< It is 0 after a letter that is in no word.
    int cost;
    std::uint8_t length;    ///< That of the last word.
    std::uint8_t previous;  ///< The index of the path before that word.
  };
  // This is the Viterbi algorithm. `paths[i]` has the best path to letter i for each last word.
  std::vector<boost::container::small_vector<Path, 4>> paths(letters.size() + 1);
  const auto cheapest = [&](std::size_t at) {
    return static_cast<std::uint8_t>(std::ranges::min_element(paths[at], {}, &Path::cost) -
                                     paths[at].begin());
  };
  paths[0].push_back({0, 0, 0, 0});
  for (std::size_t at = 0; at < letters.size(); ++at) {
    // A text may be padded at its end, but it nearly always starts with a whole word.
    const int penalty = units(tuning::kStrayLetterBits) * (at == 0 ? 3 : 1);
    const std::uint8_t before = cheapest(at);
    paths[at + 1].push_back({0, paths[at][before].cost + ngram_cost[at] + penalty, 1, before});
    if (const std::size_t rest = letters.size() - at; at > 0 && rest < kLongestWord / 2) {
      const int cost = paths[at][before].cost + unfinished_word_cost(model, letters.last(rest));
      paths.back().push_back({0, cost, static_cast<std::uint8_t>(rest), before});
    }
    Lexicon::Hash next = 0;
    for (std::size_t end = at + 1; end < std::min(at + 1 + kLongestWord, letters.size()); ++end)
      words.prefetch(next = Lexicon::extended(next, letters[end]));
    Lexicon::Hash word = 0;
    int as_letters = 0;
    for (std::size_t end = at; end < std::min(at + kLongestWord, letters.size()); ++end) {
      word = Lexicon::extended(word, letters[end]);
      as_letters += ngram_cost[end];
      const int alone = words.cost(word);
      // Every letter is a word somewhere, but it is seldom the first word of a text.
      if (alone < 0 || (end == 0 && alone > units(9))) continue;
      words.prefetch(Lexicon::pair(word, 0));
      for (const Path& path : paths[at]) words.prefetch(Lexicon::pair(path.last_word, word));
      Path best{word, INT32_MAX, static_cast<std::uint8_t>(end + 1 - at), 0};
      for (std::uint8_t i = 0; const Path& path : paths[at]) {
        const int listed = words.cost_after(path.last_word, word, alone);
        const int cost = path.cost + known_word_cost(listed, as_letters);
        if (cost < best.cost) best = {word, cost, best.length, i};
        ++i;
      }
      paths[end + 1].push_back(best);
    }
  }
  const Path* path = &paths.back()[cheapest(letters.size())];
  Segmentation found{path->cost, std::vector<bool>(letters.size())};
  for (std::size_t at = letters.size(); at > 0;) {
    at -= path->length;
    const Path* before = &paths[at][path->previous];
    found.starts[at] = path->last_word != 0 || before->last_word != 0;
    path = before;
  }
  return found;
}

std::string with_word_gaps(const LanguageModel& model, std::string_view text) {
  const std::vector<bool> starts = word_starts(model, model.letters_in(text));
  std::string result;
  std::string gap;  // The white space since the last visible character.
  bool was_letter = false;
  for (std::size_t at = 0, letters = 0; at < text.size();) {
    const Letter letter = model.letter_at(text, at);
    const std::string_view character = text.substr(at, letter.size);
    at += letter.size;
    if (is_white_space(character[0])) {
      gap += character;
      continue;
    }
    const bool starts_word = letter.is_symbol() && starts[letters++];
    const auto line_endings = static_cast<std::size_t>(std::ranges::count(gap, '\n'));
    if (!std::exchange(was_letter, letter.is_symbol()) || !letter.is_symbol()) {
      // The gaps around punctuation and numbers are kept, and a full stop or a comma gets one.
      const bool ends_clause = !result.empty() && std::string_view(".,;:!?").find(result.back()) !=
                                                      std::string_view::npos;
      result += gap.empty() && starts_word && ends_clause ? " " : gap;
      gap.clear();
    } else if (starts_word || line_endings > 1) {
      result += line_endings > 0 ? std::string(line_endings, '\n') : " ";
      gap.clear();
    }
    result += character;
  }
  std::erase_if(gap, [](char c) { return c != '\n'; });
  return result + gap;
}

}  // namespace untwist
