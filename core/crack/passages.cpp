#include "core/crack/passages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/crack/codes.hpp"
#include "core/language/costs.hpp"
#include "core/language/punctuation.hpp"
#include "core/option_ref.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

constexpr double kPrintableCharacters = '~' - ' ' + 1;

/// A range of the text, and the bits that a rival saves on it.
struct Passage {
  std::size_t begin = 0;
  std::size_t end = 0;
  double gain = -HUGE_VAL;
  double boundary_bits = 0;  ///< The cost of its two boundaries, which `gain` includes.

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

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

/// The cost of a passage that starts or ends before `pieces[i]`. Labels and signatures are short,
/// so a boundary costs least near the ends of the text.
double boundary_bits(const DecipheredText& text, const std::vector<Passage>& pieces, std::size_t i,
                     bool is_start) {
  if (i == 0 || i == pieces.size()) return i == 0 ? text.start_bits : text.end_bits;
  const std::string_view gap = Passage{pieces[i - 1].end, pieces[i].begin}.in(text.plaintext);
  double bits = tuning::kWordBoundaryBits;
  if (gap.starts_with(':') || gap.find_first_of("\n\"") != std::string_view::npos)
    bits = tuning::kLineBoundaryBits;
  if (gap.starts_with('{') && i <= 2 && !is_start) bits = tuning::kFlagBoundaryBits;
  return bits + std::min(text.start_bits + in_bits(log2_units(i)),
                         text.end_bits + in_bits(log2_units(pieces.size() - i)));
}

/// Returns the sequence of `pieces` with the largest total gain (the maximum subarray).
Passage best_passage(const DecipheredText& text, const std::vector<Passage>& pieces) {
  Passage best;
  Passage open;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const double start = boundary_bits(text, pieces, i, true);
    if (-start > open.gain) open = {pieces[i].begin, 0, -start, start};
    open.gain += pieces[i].gain;
    if (open.gain <= best.gain) continue;
    const double end = boundary_bits(text, pieces, i + 1, false);
    if (open.gain - end > best.gain)
      best = {open.begin, pieces[i].end, open.gain - end, open.boundary_bits + end};
  }
  return best;
}

/// The limit keeps one name or abbreviation from making a passage by itself.
double limited_saving(const Score::Word& word) {
  constexpr std::uint32_t kLongestName = 16;
  const std::uint32_t names = 1 + (word.end - word.begin) / kLongestName;
  return std::max<double>(word.saved, -tuning::kWorstWordBits * names);
}

/// A repeated word is not new evidence for a rival, but it still interrupts a passage.
Passage piece_for(const Score::Word& word, double gain) {
  return {word.begin, word.end, word.is_repeated ? std::min(gain, 0.0) : gain};
}

/// Whether `word` is only a part of an identifier or an escape.
bool is_fragment(const Score::Word& word, std::string_view text) {
  const char before = word.begin > 0 ? text[word.begin - 1] : ' ';
  const char after = word.end < text.size() ? text[word.end] : ' ';
  return !is_white_space(before) &&
         (before == '\\' || before == '%' || is_alphanumeric(before) || is_alphanumeric(after));
}

/// What the non-letters of `text` gain as random characters, counting at least `least` for each.
/// Horizontal rules and padding carry no information, so only changes of character count.
double symbols_as_noise(std::string_view text, double least = 0) {
  const double uniform_bits = std::log2(kPrintableCharacters);
  double gain = 0;
  for (char last = '\n'; const char c : text) {
    if (std::exchange(last, c) == c || is_letter(c)) continue;
    gain += std::max(in_bits(gap_cost(c)) + tuning::kLongerGapBits - uniform_bits, least);
  }
  return gain;
}

/// It is near 1 for prose, and near 0 for logs and source code. One line of symbols lowers the
/// `known_share` of a short text, but does not make it a log.
double prose_weight(const DecipheredText& text) {
  const auto has_symbols = [](std::string_view line) {
    return symbols_as_noise(line) > tuning::kReadableWordBits;
  };
  const bool has_one_odd_line =
      !text.is_excerpt() && trim(text.plaintext).find('\n') != std::string_view::npos &&
      std::ranges::count_if(split_lines(text.plaintext), has_symbols) == 1;
  return has_one_odd_line ? 1 : std::pow(text.known_share, 3);
}

/// Returns the words, and the whole lines without words between them, with their gains as noise. A
/// word includes the gap before it in its line.
std::vector<Passage> pieces_as_noise(const DecipheredText& text) {
  const std::string_view all = text.plaintext;
  // In a log, symbols and lines without words are ordinary, and so is a fragment that is no word.
  const double symbol_weight = prose_weight(text);
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size() + 1);
  const auto add_wordless_lines = [&](std::size_t next_word) {
    const std::size_t last_word = pieces.empty() ? 0 : pieces.back().end;
    const std::string_view gap = Passage{last_word, next_word}.in(all);
    const std::size_t begin = pieces.empty() ? 0 : gap.find('\n');
    const std::size_t end = next_word == all.size() ? gap.size() : gap.rfind('\n');
    if (begin >= end || end > gap.size()) return;
    Passage lines{last_word + begin + (pieces.empty() ? 0 : 1), last_word + end};
    lines.gain = symbol_weight * symbols_as_noise(lines.in(all), tuning::kWordlessBitsPerByte);
    pieces.push_back(lines);
  };
  for (std::size_t last_end = 0; const Score::Word& word : text.score.words) {
    add_wordless_lines(word.begin);
    const double weight = word.saved < 0 && is_fragment(word, all) ? symbol_weight : 1;
    pieces.push_back(piece_for(word, -weight * limited_saving(word)));
    const std::string_view gap = Passage{std::exchange(last_end, word.end), word.begin}.in(all);
    pieces.back().gain += symbol_weight * symbols_as_noise(gap.substr(gap.rfind('\n') + 1));
  }
  add_wordless_lines(all.size());
  return pieces;
}

/// Returns the least readable of the lines of a log that are not familiar. Such lines are rare
/// under any key, so their position costs nothing.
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
    if (open.gain < -tuning::kUnfamiliarLinesBits)
      open = {lines[i].begin, 0, -tuning::kUnfamiliarLinesBits};
    open.end = lines[i].end;
    for (const Score::Word& word : lines[i].words)
      open.gain += piece_for(word, -limited_saving(word)).gain;
    worst = std::ranges::max(worst, open, {}, &Passage::gain);
  }
  return worst;
}

/// Returns the words, with what each gains by being left as it is in the ciphertext. `input` is the
/// score of the ciphertext, and `saving` gives the evidence from one word.
std::vector<Passage> pieces_as_plaintext(const DecipheredText& text, const Score& input,
                                         double (*saving)(const Score::Word&)) {
  std::vector<Passage> pieces;
  pieces.reserve(text.score.words.size());
  for (auto was = input.words.begin(); const Score::Word& word : text.score.words) {
    while (was != input.words.end() && was->begin < word.begin) ++was;
    const bool is_aligned =
        was != input.words.end() && was->begin == word.begin && was->end == word.end;
    const bool is_changed = word.in(text.plaintext) != word.in(text.ciphertext);
    const double before = is_aligned ? saving(*was) : -tuning::kWorstWordBits;
    // A rival must change the output, so an unchanged word is no part of its passage.
    if (is_changed) pieces.push_back(piece_for(word, before - saving(word)));
  }
  return pieces;
}

/// Returns the word that gains most by being left as it is. A name or an abbreviation is
/// the likeliest to be left, so a word costs less the fewer others are capitalized as it is.
Passage best_plain_word(const DecipheredText& text, const Score& input) {
  // The n-grams can tell an unknown name from garbage, but they overstate the difference.
  const std::vector<Passage> words = pieces_as_plaintext(text, input, [](const Score::Word& word) {
    return std::max(word.saved / 2.0, -2 * tuning::kWorstWordBits);
  });
  enum Kind : std::uint8_t { kOther, kName, kAbbreviation };
  const auto kind = [&](const Passage& word) {
    const auto capitals = std::ranges::count_if(word.in(text.ciphertext), is_upper);
    return capitals == 0 || word.end - word.begin < tuning::kShortestWord ? kOther
           : capitals == 1                                                ? kName
                                                                          : kAbbreviation;
  };
  std::array<double, 3> counts{};
  for (const Passage& word : words) ++counts[kind(word)];
  Passage best;
  for (Passage word : words) {
    const double position_bits = std::log2(counts[kind(word)]);
    const double usual_case_bits = std::min(position_bits, tuning::kUsualCaseBits);
    // The more unknown words a text has, the less one of them says against its key.
    word.gain = text.known_share * word.gain - tuning::kPlainWordBits - text.start_bits -
                position_bits - usual_case_bits;
    best = std::ranges::max(best, word, {}, &Passage::gain);
  }
  return best;
}

Passage best_plain_passage(const DecipheredText& text) {
  const Score input = score_words(text.model, text.ciphertext);
  Passage passage = best_passage(text, pieces_as_plaintext(text, input, limited_saving));
  passage.gain -= tuning::kPlainPassageBits;
  return std::ranges::max(passage, best_plain_word(text, input), {}, &Passage::gain);
}

/// Returns the shift under which `text` has the likeliest quadgrams, or 0 if none is clearly
/// better.
int best_shift(std::string_view text, const LanguageModel& model) {
  const int size = model.letters().size();
  std::vector<int> symbols;
  for (std::size_t at = 0; at < text.size(); at += model.letter_at(text, at).size) {
    const int index = model.letter_at(text, at).index;
    if (index >= 0 || (!symbols.empty() && symbols.back() >= 0)) symbols.push_back(index);
  }
  std::pair best(INT32_MAX, 0);
  for (int shift = 0; shift < size; ++shift) {
    QuadgramScorer scorer(model.spaced());
    int cost = shift == 0 ? 0 : units(tuning::kShiftedPassageBits);
    for (const int index : symbols) {
      cost += scorer.add(index < 0 ? size : index + shift - (index + shift < size ? 0 : size));
      if (cost > best.first) break;
    }
    best = std::min(best, {cost, shift});
  }
  return best.second;
}

/// Returns `passage` with what it gains under another shift of its letters. It is scored with the
/// text around it, since a log's words are cheap only where they recur.
Passage shifted(const DecipheredText& text, Passage passage) {
  constexpr std::size_t kLongest = 256;
  const LanguageModel& model = text.model;
  const std::string_view original = passage.in(text.plaintext).substr(0, kLongest);
  const int shift = best_shift(original, model);
  if (shift == 0) return {};
  const std::size_t before = std::min(passage.begin, kLongest);
  std::string context(
      text.plaintext.substr(passage.begin - before, before + original.size() + kLongest));
  passage.gain =
      score_text(model, context).bits - passage.boundary_bits - tuning::kShiftedPassageBits;
  context.replace(before, original.size(),
                  TextMapper(original).map(*substitution_transform(
                      model.letters(), Affine{1, shift}, Direction::encode)));
  passage.gain -= score_text(model, context).bits;
  return passage;
}

/// Returns the best of `noise` and the lines that have an unlikely word, under another shift.
Passage best_shifted_passage(const DecipheredText& text, const Passage& noise) {
  const std::string_view all = text.plaintext;
  Passage best =
      noise.gain + noise.boundary_bits < tuning::kWorstWordBits ? Passage() : shifted(text, noise);
  for (Passage line; const Score::Word& word : text.score.words) {
    if (word.begin < line.end || word.is_repeated || word.saved > -tuning::kWorstWordBits) continue;
    line = {all.rfind('\n', word.begin) + 1, std::min(all.find('\n', word.end), all.size()), 0,
            2 * tuning::kLineBoundaryBits + text.start_bits + std::log2(text.score.words.size())};
    if (line.in(all).size() < all.size())
      best = std::ranges::max(best, shifted(text, line), {}, &Passage::gain);
  }
  return best;
}

std::size_t line_of(const Passage& passage, std::string_view text) {
  return 1 + std::ranges::count(text.substr(0, passage.begin), '\n');
}

Warning garbled_plaintext_warning(const DecipheredText& text, const Passage& plain) {
  std::string selector =
      fmt::format("{}, {} or {}", option_ref("header"), option_ref("field"), option_ref("match"));
  if (text.ciphertext.substr(plain.end).starts_with('{'))
    selector = option_ref("match", kInsideOfFlag);
  if (trim(text.ciphertext).starts_with("{\"")) selector = option_ref("json-field", "NAME");
  return {
      fmt::format("this key garbles {}, which may be plaintext already; select the rest with {}",
                  excerpt(plain.in(text.ciphertext)), selector),
      line_of(plain, text.plaintext)};
}

/// A log has many identifiers and numbers, so a line in a code does not score worse than the
/// others. The evidence is that it decodes to text.
void add_encoded_line(const DecipheredText& text, Rivals& rivals) {
  std::vector<Line> lines = lines_of(text.plaintext, text.score);
  std::erase_if(lines, [&](const Line& line) {
    const auto is_readable = [](const Score::Word& word) {
      return word.saved > tuning::kReadableWordBits;
    };
    return std::ranges::any_of(line.words, is_readable) || !may_be_code(line.in(text.ciphertext));
  });
  auto line = std::ranges::max_element(lines, {}, [](auto each) { return each.end - each.begin; });
  if (lines.empty() || line->in(text.ciphertext) == text.ciphertext) return;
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

void add_passage_rivals(const DecipheredText& text, Rivals& rivals) {
  const bool is_aligned = text.ciphertext.size() == text.plaintext.size();
  if (is_aligned) add_encoded_line(text, rivals);
  const Passage plain =
      is_aligned && text.ciphertext != text.plaintext ? best_plain_passage(text) : Passage();
  if (is_significant(plain.gain)) {
    rivals.push_back({plain.gain, garbled_plaintext_warning(text, plain), false});
  }

  // Plaintext is the simplest explanation of a passage, and the one that has the best advice.
  const auto is_plaintext = [&](const Passage& passage) {
    return plain.begin == passage.begin && plain.gain > -tuning::kWorstWordBits;
  };
  const auto warning = [&](const Passage& passage, const std::string& cause) {
    if (is_plaintext(passage)) return garbled_plaintext_warning(text, plain);
    return Warning{fmt::format("the text from {} on is not plaintext under this key; {}",
                               excerpt(passage.in(text.plaintext)), cause),
                   line_of(passage, text.plaintext)};
  };
  Passage noise = best_passage(text, pieces_as_noise(text));
  const Passage other_key = best_shifted_passage(text, noise);
  // Both boundaries include the position of an excerpt in its input, but once is enough in prose.
  noise.gain += prose_weight(text) * text.end_bits - tuning::kUnknownPassageBits;
  // Another shift is the more useful explanation of an unfamiliar line of a log.
  if (text.is_log && other_key.gain < 0)
    noise = std::ranges::max(noise, worst_unfamiliar_lines(text), {}, &Passage::gain);
  if (other_key.gain > noise.gain && is_significant(other_key.gain)) {
    rivals.push_back({other_key.gain,
                      warning(other_key, fmt::format("the key seems to change there, so try {}",
                                                     option_ref("per-line"))),
                      false});
  } else if (is_significant(noise.gain)) {
    rivals.push_back(
        {.gain = noise.gain,
         .warning = warning(noise, "the key or the cipher may change there"),
         .unreadable_passage =
             is_plaintext(noise)
                 ? ""
                 : std::string(noise.in(is_aligned ? text.ciphertext : text.plaintext))});
  }
}

}  // namespace untwist
