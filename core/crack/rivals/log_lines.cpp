#include "core/crack/rivals/log_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/crack/layers/codes.hpp"
#include "core/option_ref.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

struct Line : Passage {
  std::span<const Score::Word> words;
};

std::vector<Line> lines_of(std::string_view text, const Score& score) {
  std::vector<Line> lines;
  auto word = score.words.begin();
  for (Passage line; line.begin < text.size(); line.begin = line.end + 1) {
    line.end = std::min(text.find('\n', line.begin), text.size());
    const auto first = word;
    while (word != score.words.end() && word->begin < line.end) ++word;
    lines.push_back({line, {first, word}});
  }
  return lines;
}

/// Returns whether each line is familiar, which means that it has a word of an earlier line. The
/// first lines of an input cannot have one, so for them a word of a later line counts.
std::vector<bool> find_familiar(const std::vector<Line>& lines, std::string_view text,
                                bool starts_input) {
  const auto spelling = [&](const Score::Word& word) { return word.in(text); };
  std::vector<bool> familiar;
  std::vector<std::string_view> repeats;
  for (const Line& line : lines) {
    const std::size_t before = repeats.size();
    for (const Score::Word& word : line.words) {
      if (word.is_repeated && word.in(text).size() >= tuning::kShortestWord &&
          std::ranges::find(line.words, word.in(text), spelling)->is_repeated)
        repeats.push_back(word.in(text));
    }
    familiar.push_back(repeats.size() > before);
  }
  for (std::size_t i = 0; starts_input && i < lines.size() && !familiar[i]; ++i)
    familiar[i] =
        std::ranges::find_first_of(lines[i].words, repeats, {}, spelling) != lines[i].words.end();
  return familiar;
}

}  // namespace

bool is_log(std::string_view text, const Score& score) {
  constexpr std::ptrdiff_t kFewestLines = 4;
  const std::vector<Line> lines = lines_of(text, score);
  const std::vector<bool> familiar = find_familiar(lines, text, true);
  std::ptrdiff_t usual = 0;
  for (std::size_t i = 0; i < lines.size(); ++i)
    usual += familiar[i] && std::ranges::any_of(lines[i].in(text), is_digit) ? 1 : 0;
  return score.is_spaced && usual >= kFewestLines &&
         std::ssize(lines) - usual <= kFewestLines + usual / 10;
}

Passage worst_unfamiliar_lines(const DecipheredText& text) {
  const std::vector<Line> lines = lines_of(text.plaintext, text.score);
  const std::vector<bool> familiar = find_familiar(lines, text.plaintext, !text.is_excerpt());
  Passage worst;
  Passage open;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (familiar[i]) {
      open = {};
      continue;
    }
    if (lines[i].words.empty()) continue;
    if (open.gain < -tuning::kUnfamiliarLinesBits)
      open = {lines[i].begin, 0, -tuning::kUnfamiliarLinesBits};
    open.end = lines[i].end;
    for (const Score::Word& word : lines[i].words)
      open.gain += piece_for(word, -limited_saving(word)).gain;
    worst = std::ranges::max(worst, open, {}, &Passage::gain);
  }
  return worst;
}

void add_encoded_line(const DecipheredText& text, Rivals& rivals) {
  std::vector<Line> lines = lines_of(text.plaintext, text.score);
  std::erase_if(lines, [&](const Line& line) {
    const auto is_readable = [](const Score::Word& word) {
      return word.saved > tuning::kReadableWordBits;
    };
    return std::ranges::any_of(line.words, is_readable) || !may_be_code(line.in(text.ciphertext));
  });
  auto line = std::ranges::max_element(lines, {}, [](auto each) { return each.end - each.begin; });
  if (lines.empty() || (line->in(text.ciphertext) == text.ciphertext && !text.is_excerpt())) return;
  const std::string_view encoded = line->in(text.ciphertext);
  const auto decoded = likeliest_decoding({.text = encoded, .is_truncated = true}, text.model);
  if (!decoded || decoded->is_binary) return;
  const Score score = score_text(text.model, decoded->text);
  const auto occurs_elsewhere = [&](const Score::Word& word) {
    const std::string_view spelling = word.in(decoded->text);
    return spelling.size() > tuning::kShortestWord &&
           (text.plaintext.find(spelling) != std::string_view::npos ||
            text.ciphertext.find(spelling) != std::string_view::npos);
  };
  const double word_bits = std::max(score.saved(), 0.0) +
                           tuning::kRepeatedWordBits * static_cast<double>(std::ranges::count_if(
                                                           score.words, occurs_elsewhere));
  // Random letters seldom decode to text. A table of small numbers often does, but not to words of
  // the language or of the other lines.
  if (std::ranges::none_of(encoded, is_letter) && word_bits < tuning::kReadableWordBits) return;
  const double printable_bits =
      std::log2(256.0 / kPrintableCharacters) * static_cast<double>(decoded->text.size());
  const double gain = word_bits + printable_bits - tuning::kEncodedPassageBits - text.start_bits;
  if (!is_significant(gain)) return;
  // The longest line gives the most evidence, but the passage may start earlier.
  while (line != lines.begin() && line[-1].end + 1 == line->begin) --line;
  rivals.push_back(
      {gain,
       {fmt::format(
            "the text from {} on is not plaintext under this key; it looks like {}, so try {}",
            excerpt(line->in(text.ciphertext)), decoded->layers[0].cipher->appearance.description,
            option_ref("per-line")),
        line_of(*line, text.plaintext)},
       false});
}

}  // namespace untwist
