#include "core/crack/flaws.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <range/v3/view/reverse.hpp>
#include <range/v3/view/sliding.hpp>
#include <vector>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/disorder.hpp"
#include "core/language/built_in.hpp"
#include "core/language/costs.hpp"
#include "core/language/survey.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

/// Returns the warning for a range that does not score as language. `begin` and `end` are offsets
/// in the plaintext, and are applied to the ciphertext too.
Doubt unread(const Candidate& candidate, const Puzzle& puzzle, std::size_t begin, std::size_t end) {
  const std::string_view text = candidate.plaintext;
  const std::string_view piece =
      puzzle.sample.substr(std::min(begin, puzzle.sample.size()), end - begin);
  return {fmt::format("the text from {} on is not plaintext under this key; it looks like {}",
                      excerpt(text.substr(begin)), looks_like(piece, *puzzle.model)),
          line_at(text, begin)};
}

/// Detects a run of words that are much more like noise than like the language, which suggests a
/// different key or cipher there.
std::optional<Doubt> noisy_stretch(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr double kMaxForAWord = 30;  // This cap keeps a single name from failing the check.
  double lost = 0;
  // The threshold is higher unless the text is fluent under quadgrams. Long n-grams penalize names
  // more, and in text without spaces several names can fall in one run.
  double worst = candidate.score.is_fluent() && puzzle.depth == Depth::quadgrams ? 50 : 70;
  std::size_t begin = 0;
  std::optional<std::array<std::size_t, 2>> found;
  for (const Score::Word& word : candidate.score.words) {
    if (lost <= 0) begin = word.begin;
    lost = std::max(lost, 0.0) + std::min<double>(-word.saved, word.repeated ? 0 : kMaxForAWord);
    if (lost <= worst) continue;
    worst = lost;
    found = {begin, word.end};
  }
  if (!found) return std::nullopt;
  return unread(candidate, puzzle, (*found)[0], (*found)[1]);
}

/// Whether `text`, which `model` cannot score, is prose in a language with a different alphabet.
bool reads_in_other_letters(std::string_view text, const LanguageModel& model) {
  if (model.goes_by_bytes(text)) return false;
  return std::ranges::any_of(built_in_models(), [&](const LanguageModel* other) {
    return other->letters().is_ascii() != model.letters().is_ascii() &&
           4 * score_text(*other, text).saved() > static_cast<double>(text.size());
  });
}

/// Detects a text in which a large part has no words, such as a body of digits or Morse code. Logs
/// have such stretches too, but only within lines, so those are ignored.
std::optional<Doubt> wordless_body(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr std::size_t kShortest = 30;
  const std::string_view text = candidate.plaintext;
  std::size_t wordless = 0;
  std::string_view longest;
  const auto add = [&](std::string_view gap) {
    if (gap.size() < kShortest) return;
    // Horizontal rules and padding carry no information, so count only changes of character.
    std::size_t changes = 0;
    for (std::size_t at = 1; at < gap.size(); ++at) changes += gap[at] != gap[at - 1] ? 1 : 0;
    if (changes < kShortest || reads_in_other_letters(gap, *puzzle.model)) return;
    wordless += gap.size();
    if (gap.size() > longest.size()) longest = gap;
  };
  std::size_t begin = 0;
  for (const Score::Word& word : candidate.score.words) {
    if (word.saved < 3 || (candidate.score.spaced && word.letters < 3)) continue;
    if (word.begin - begin >= kShortest) {
      const std::string_view gap = text.substr(begin, word.begin - begin);
      const std::string_view lines = gap.substr(0, gap.rfind('\n') + 1);
      add(begin == 0 ? lines : lines.substr(lines.find('\n') + 1));
    }
    begin = word.end;
  }
  add(text.substr(begin));
  if (longest.empty() || (4 * longest.size() < text.size() && 3 * wordless < 2 * text.size()))
    return std::nullopt;
  longest.remove_prefix(std::min(longest.find_first_not_of(" .\t\n"), longest.size()));
  return unread(candidate, puzzle, longest.begin() - text.begin(), longest.end() - text.begin());
}

/// The effect of decryption on one word.
struct Change {
  const Score::Word* was;
  double lost;  ///< The number of bits by which the word's score worsens.
};

/// Returns the largest total loss over a prefix of `changes` whose words scored as language before
/// decryption.
double lost_at_start(const auto& changes) {
  double was = 0;
  double lost = 0;
  double most = 0;
  for (bool has_word = false; const Change& change : changes) {
    has_word |= change.was->letters >= kShortestSureWord;
    was += change.was->saved;
    lost += change.lost;
    if (was > -2 && has_word) most = std::max(most, lost);
    if (lost < -10) break;
  }
  return most;
}

/// Detects a key that garbles words which were already plaintext, such as a log's own words or,
/// more often, a label or a signature.
std::optional<Doubt> spoiled_words(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr double kMaxLostAnywhere = 50;
  // This limit is low because a label at the start is often one short word.
  constexpr double kMaxLostAtTheStart = 4;
  constexpr double kMaxLostAtTheEnd = 16;
  const auto& before = puzzle.as_it_stands().words;
  std::vector<Change> changes;
  double anywhere = 0;
  const Score::Word* example = nullptr;
  for (auto was = before.begin(); const Score::Word& word : candidate.score.words) {
    while (was != before.end() && was->begin < word.begin) ++was;
    if (was == before.end() || was->begin != word.begin || was->end != word.end) continue;
    changes.push_back({&*was, was->saved - word.saved});
    if (was->saved < 5 || word.saved >= kPoorWordBits || word.letters < kShortestSureWord) continue;
    anywhere += changes.back().lost;
    if (example == nullptr) example = &*was;
  }
  if (lost_at_start(changes) > kMaxLostAtTheStart) {
    example = changes.front().was;
  } else if (lost_at_start(changes | ranges::views::reverse) > kMaxLostAtTheEnd) {
    example = changes.back().was;
  } else if (anywhere < kMaxLostAnywhere) {
    example = nullptr;
  }
  if (example == nullptr) return std::nullopt;
  return Doubt{
      fmt::format("this key garbles words that were already plain, such as {}; {}, {} or {} can "
                  "leave them out",
                  excerpt(puzzle.sample.substr(example->begin, example->end - example->begin)),
                  option_ref("header"), option_ref("field"), option_ref("match")),
      line_at(puzzle.sample, example->begin)};
}

/// In a CTF flag, `name{text}`, the cipher is applied to the text in braces about as often as to
/// the whole flag. The name is too unlike a word for `spoiled_words` to notice that it was garbled,
/// so this check requires the key to improve the name's score.
std::optional<Doubt> unread_flag_name(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr double kClearBits = 4;
  const std::string_view line = puzzle.sample.substr(0, puzzle.sample.find('\n'));
  const std::size_t size = line.find_first_of("{ ");
  if (size == std::string_view::npos || line[size] != '{' || !trim(line).ends_with('}'))
    return std::nullopt;
  const std::string_view name = std::string_view(candidate.plaintext).substr(0, size);
  if (line.starts_with(name) ||
      !std::ranges::search(name, std::string_view("ctf"), {}, to_lower).empty())
    return std::nullopt;
  const auto saved_on_name = [size](const Score& score) {
    double saved = 0;
    for (const Score::Word& word : score.words) saved += word.end <= size ? word.saved : 0;
    return saved;
  };
  const double before = saved_on_name(puzzle.as_it_stands());
  if (saved_on_name(candidate.score) > std::max(before + kClearBits, 0.0)) return std::nullopt;
  return Doubt{
      fmt::format("the name {} may be plain; {} leaves it out, and {} says what it stands for",
                  excerpt(line.substr(0, size)), option_ref("match", "\\{(.*)\\}"),
                  option_ref("crib")),
      1};
}

/// Returns the words of the plaintext, without repeats, as symbols of the model.
std::vector<std::uint8_t> symbols_of(const Candidate& candidate, const LanguageModel& model) {
  std::vector<std::uint8_t> symbols;
  for (const Score::Word& word : candidate.score.words) {
    if (word.repeated) {
      if (!candidate.score.spaced) symbols.push_back(model.unspaced().unknown());
      continue;
    }
    std::ranges::copy(model.letters_in(word.in(candidate.plaintext)), std::back_inserter(symbols));
    if (candidate.score.spaced) symbols.push_back(model.spaced().gap());
  }
  return symbols;
}

/// Detects a plaintext that scores far better with two letters swapped. This happens because a
/// keyword alphabet can agree with a Caesar shift in most of its letters.
std::optional<Doubt> exchanged_letters(const Candidate& candidate, const Puzzle& puzzle) {
  constexpr int kMaxGain = units(35);
  if (candidate.score.letters < (puzzle.hasty ? 200 : 80)) return std::nullopt;
  // A transposition substitutes no letters, so a few names must not count against it.
  if (candidate.cipher->takes(parameter::move)) return std::nullopt;
  const LanguageModel& model = *puzzle.model;
  const Quadgrams& table = candidate.score.spaced ? model.spaced() : model.unspaced();
  const std::vector<std::uint8_t> symbols = symbols_of(candidate, model);

  // A swap changes only the quadgrams that contain one of the two letters.
  using Gram = std::array<std::uint8_t, 4>;
  std::vector<std::vector<Gram>> holding(table.symbols());
  for (const auto window : symbols | ranges::views::sliding(4)) {
    const Gram gram{window[0], window[1], window[2], window[3]};
    for (const auto* symbol = gram.begin(); symbol != gram.end(); ++symbol) {
      if (std::find(gram.begin(), symbol, *symbol) == symbol) holding[*symbol].push_back(gram);
    }
  }
  const auto letters = static_cast<std::uint8_t>(table.gap());
  for (std::uint8_t x = 0; x < letters; ++x) {
    for (std::uint8_t y = 0; y < x; ++y) {
      const auto gain_on = [&](const Gram& gram) {
        const auto swapped = [&](int i) { return gram[i] == x ? y : gram[i] == y ? x : gram[i]; };
        return table.cost(gram[0], gram[1], gram[2], gram[3]) -
               table.cost(swapped(0), swapped(1), swapped(2), swapped(3));
      };
      int gain = 0;
      for (const Gram& gram : holding[x]) gain += gain_on(gram);
      for (const Gram& gram : holding[y])
        gain += std::ranges::count(gram, x) > 0 ? 0 : gain_on(gram);
      if (gain <= kMaxGain) continue;
      return Doubt{
          fmt::format("the text scores better with '{}' and '{}' exchanged, so the cipher "
                      "may be another substitution, or the language another",
                      model.letters().spelling(y), model.letters().spelling(x))};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Doubt> find_flaw(const Candidate& candidate, const Puzzle& puzzle) {
  if (candidate.score.is_plain_prose) return std::nullopt;
  for (const auto test : {noisy_stretch, wordless_body, unread_flag_name, spoiled_words,
                          exchanged_letters, find_disorder}) {
    if (auto doubt = test(candidate, puzzle)) return doubt;
  }
  return std::nullopt;
}

}  // namespace untwist
