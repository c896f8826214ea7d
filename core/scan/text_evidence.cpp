#include "core/scan/text_evidence.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/crack/layers/child_node.hpp"
#include "core/language/built_in.hpp"
#include "core/language/repeats.hpp"
#include "core/language/score.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Returns the start of `text` without what it repeats. That is no evidence, since any repetitive
/// run decodes to repetitive bytes.
std::string unrepeated_start(std::string_view text, int shortest_repeat, std::size_t size) {
  text = text.substr(0, size);
  const std::vector<std::uint8_t> is_new = first_occurrences(text, shortest_repeat);
  std::string kept;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_new[at] != 0) kept += text[at];
  }
  return kept;
}

std::string scored_part(std::string_view text) {
  return unrepeated_start(text, 4, tuning::kScannedSample);
}

/// The cost of `text` if its characters are independent. Those beyond ASCII tend to be from one
/// script.
double bits_as_characters(std::string_view text) {
  std::bitset<128> scripts;
  double bits = 0;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (byte >= 0xC0) {
      bits += scripts[byte / 2] ? 3 : 8;
      scripts.set(byte / 2);
    } else if (is_alphanumeric(c) || c == ' ' || is_continuation(c)) {
      bits += 6.2;
    } else {
      bits += is_printable(c) || c == '\n' ? 8 : 12;
    }
  }
  return bits;
}

/// The scorer prices a character beyond ASCII as a letter, without saying which one it is.
Score english_score(std::string_view text) {
  Score score = score_text(english(), text);
  std::string others(text);
  std::erase_if(others, [](std::uint8_t byte) { return byte < 0x80; });
  score.bits += bits_as_characters(others);
  score.noise_bits += bits_as_characters(others);
  return score;
}

double bits_as_bytes(std::string_view text) { return 8 * static_cast<double>(text.size()); }

}  // namespace

std::size_t count_controls(std::string_view text) {
  std::size_t count = 0;
  for (const char c : text)
    count += static_cast<std::size_t>(
        (static_cast<std::uint8_t>(c) < ' ' && c != '\t' && !is_line_end(c)) || c == '\x7F');
  return count;
}

bool is_readable(std::string_view bytes) {
  return 8 * count_controls(bytes) <= bytes.size() && is_utf8(bytes);
}

double saving_as_text(std::string_view decoded) {
  const std::string text = scored_part(decoded);
  if (std::ranges::all_of(text, is_white_space)) return 0;
  return bits_as_bytes(text) - std::min(bits_as_characters(text), english_score(text).bits);
}

double saving_as_language(std::string_view decoded) {
  const std::string text = scored_part(decoded);
  const Score score = english_score(text);
  // A shell command has few real words, but unlike a table of numbers it has spaces and variety.
  const bool may_be_command = text.find(' ') < text.size() && count_distinct(text) > 10;
  const double least_saved =
      may_be_command && score.known_words > 0 ? -tuning::kKeyedWordBits : tuning::kKeyedWordBits;
  const bool has_words = count_controls(text) == 0 && score.saved() >= least_saved &&
                         score.bits + tuning::kKeyedStepBits < byte_noise_bits(text);
  return has_words ? bits_as_bytes(text) - score.bits : -HUGE_VAL;
}

double saving_as_written(std::string_view digits, const DigitSyntax& syntax) {
  digits = digits.substr(0, digits.find('='));  // The padding is no evidence.
  const std::string run = unrepeated_start(digits, 8, tuning::kScannedSample * 8 / syntax.bits);
  const auto size = static_cast<double>(run.size());
  const auto letters = static_cast<double>(std::ranges::count_if(run, is_letter));
  const double as_number = std::log2(10) * size + 4 * letters;
  return std::max(syntax.bits * size - std::min(as_number, score_text(english(), run).bits), 0.0);
}

}  // namespace untwist
