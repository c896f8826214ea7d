#include "core/crack/key_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

#include "core/crack/codes.hpp"
#include "core/crack/confidence.hpp"
#include "core/crack/log_lines.hpp"
#include "core/crack/passage_rivals.hpp"
#include "core/text/unicode.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Whether `text`, whose size is a multiple of eight, has two letters in a row.
bool has_word(std::string_view text) {
  constexpr std::uint64_t kLetterBits = 0xC0C0'C0C0'C0C0'C0C0;  // Adjacent letters share one.
  std::uint64_t found = 0;
  for (std::size_t at = 0; at < text.size(); at += sizeof found) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &text[at], sizeof bytes);
    found |= bytes & bytes >> 8;
  }
  return (found & kLetterBits) != 0;
}

/// Probes `text` at intervals from its end, and returns the middle of a probe that has no word.
std::optional<std::size_t> probe_for_words(std::string_view text) {
  constexpr std::size_t kSize = 128;
  for (std::size_t end = text.size(); end >= kSize; end -= std::min(end, tuning::kProbeInterval)) {
    if (!has_word(text.substr(end - kSize, kSize))) return end - kSize / 2;
  }
  return std::nullopt;
}

/// By how many bits a line costs more than readable text does.
double excess_bits(const LanguageModel& model, std::string_view line) {
  return estimated_bits(model, line) -
         tuning::kUnreadableCharacterBits * static_cast<double>(count_characters(line));
}

/// A line of a log that has no word of the sample is suspicious unless its own words are readable.
std::optional<double> suspicion_in_log(const LanguageModel& model, std::string_view line) {
  const double excess = excess_bits(model, words_of(line));
  if (excess < 0 && !may_be_code(line)) return std::nullopt;
  return std::lerp(excess, excess_bits(model, line), tuning::kLogSymbolWeight);
}

bool is_in_language(std::string_view line, const LanguageModel& model) {
  const Score score = score_text(model, line);
  return score.is_fluent() && score.saved() > tuning::kQuotationBits;
}

}  // namespace

KeyChecker::KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models)
    : checked_size_(solution.plaintext.size() - std::ranges::count(solution.plaintext, '\n')),
      models_{solution.model},
      always_has_words_(!probe_for_words(solution.plaintext)),
      words_(solution.plaintext, tuning::kShortestWord * model().letters().spelling(0).size()) {
  const Score score = score_text(*solution.model, solution.plaintext);
  known_share_ = score.known_share();
  has_word_gaps_ = score.is_spaced;
  is_log_ = is_log(solution.plaintext, score);
  for (const std::string_view line : split_lines(solution.plaintext)) {
    for (std::size_t at = 0; at < line.size(); at += kPassageBytes) {
      usual_excess_ = std::max(usual_excess_, excess_bits(model(), line.substr(at, kPassageBytes)));
    }
  }
  for (const std::string& letter : solution.uncertainty.unseen_letters) {
    unseen_letters_.insert(unseen_letters_.end(),
                           {letter, unicode::utf8(unicode::uppercase(code_point(letter)))});
  }
  std::ranges::remove_copy(models, std::back_inserter(models_), solution.model);
}

std::optional<double> KeyChecker::suspicion(std::string_view line) const {
  const bool familiar = !has_word_gaps_ || has_sample_words(line, 1);
  if (is_log_ && !familiar) return suspicion_in_log(model(), line);
  // A wrong key garbles all of a line, so one word of the sample clears a line of a log, whatever
  // names and hashes it has. In another script, that word may be a Latin one that no key changes.
  if (is_log_ && model().letters().is_ascii()) return std::nullopt;
  // Prose has so many short words that a garbled line may have one by chance.
  const double excess =
      excess_bits(model(), line) - (familiar || !always_has_words_ ? usual_excess_ : 0);
  return excess > tuning::kUnreadableLineBits ? std::optional(excess) : std::nullopt;
}

std::optional<std::size_t> KeyChecker::find_wordless_passage(std::string_view plaintext) const {
  return always_has_words_ ? probe_for_words(plaintext) : std::nullopt;
}

bool KeyChecker::has_sample_words(std::string_view line, int count) const {
  return has_word_gaps_ && words_.occurs_in(line, count);
}

std::size_t KeyChecker::find_unseen_letter(std::string_view plaintext) const {
  std::size_t first = std::string_view::npos;
  for (const std::string& letter : unseen_letters_) first = std::min(first, plaintext.find(letter));
  return first;
}

std::optional<Warning> KeyChecker::check(std::string_view plaintext, std::string_view ciphertext,
                                         bool has_whole_lines, bool ends_input) const {
  if (const std::size_t at = find_unseen_letter(plaintext); at != std::string_view::npos) {
    return Warning{
        fmt::format(
            "the letter {} is uncertain, because it does not occur in the sample from which the "
            "key was found; if it is wrong, correct the key and run 'untwist decode'",
            character_at(plaintext, at)),
        1 + static_cast<std::size_t>(std::ranges::count(plaintext.substr(0, at), '\n'))};
  }
  std::optional<Rival> likeliest;  // In the solution's own language.
  for (const LanguageModel* model : models_) {
    if (model->letters().is_ascii() != models_[0]->letters().is_ascii()) continue;
    // A quotation in another language may be too short to make the whole excerpt readable in it.
    if (likeliest && is_in_language(split_lines(plaintext)[likeliest->warning.line - 1], *model))
      return std::nullopt;
    Score score = score_text(*model, plaintext);
    for (Score::Word& word : score.words)
      word.is_repeated |= is_log_ && has_sample_words(word.in(plaintext), 1);
    Rivals rivals;
    add_passage_rivals(
        {plaintext, ciphertext, *model, score, known_share_, is_log_ && has_whole_lines,
         tuning::kDistantBoundaryBits, ends_input ? 0 : tuning::kDistantBoundaryBits},
        rivals);
    if (confidence_against(rivals) >= tuning::kSureConfidence) return std::nullopt;
    if (!likeliest) likeliest = std::ranges::max(rivals, {}, &Rival::gain);
    if (!likeliest->is_searchable) break;  // Another language could explain only an unknown cipher.
  }
  return likeliest ? std::optional(warning_about(*likeliest, model())) : std::nullopt;
}

}  // namespace untwist
