#include "core/crack/screening/key_checker.hpp"

#include <algorithm>
#include <iterator>

#include "core/crack/layers/codes.hpp"
#include "core/crack/rivals/confidence.hpp"
#include "core/crack/rivals/log_lines.hpp"
#include "core/crack/rivals/passage_rivals.hpp"
#include "core/language/costs.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// By how many bits a line costs more than readable text does.
double excess_bits(const LanguageModel& model, std::string_view line) {
  return estimated_bits(model, line) -
         tuning::kUnreadableCharacterBits * static_cast<double>(count_characters(line));
}

/// Does the same for a line whose gaps do not separate words.
double unspaced_excess_bits(const LanguageModel& model, std::string_view line) {
  const std::vector<std::uint8_t> letters = model.letters_in(line);
  QuadgramScorer scorer(model.unspaced());
  int cost = 0;
  for (const std::uint8_t letter : letters) cost += scorer.add(letter);
  // Any other visible character is unexpected.
  const std::size_t others =
      count_characters(line) - letters.size() - std::ranges::count_if(line, is_white_space);
  return in_bits(cost) + tuning::kUnreadableCharacterBits *
                             (static_cast<double>(others) - static_cast<double>(letters.size()));
}

bool is_in_language(std::string_view line, const LanguageModel& model) {
  const Score score = score_text(model, line);
  return score.is_fluent() && score.saved() > tuning::kQuotationBits;
}

}  // namespace

KeyChecker::KeyChecker(std::string_view sample, const LanguageModel& model,
                       std::span<const LanguageModel* const> models)
    : models_{&model}, words_(sample, tuning::kShortestWord * model.letters().spelling(0).size()) {
  std::ranges::copy_if(models, std::back_inserter(models_), [&](const LanguageModel* other) {
    return other != &model && other->letters().is_ascii() == model.letters().is_ascii();
  });
  const Score score = score_text(model, sample);
  known_share_ = score.known_share();
  has_word_gaps_ = score.is_spaced;
  is_log_ = is_log(sample, score);
}

KeyChecker KeyChecker::for_sample(std::string_view sample) const {
  const auto bits = [&](const LanguageModel* model) {
    constexpr std::size_t kEnough = 1024;
    return score_text(*model, sample.substr(0, kEnough)).bits +
           (model == models_[0] ? 0 : tuning::kLanguageBits);
  };
  return {sample, *std::ranges::min(models_, {}, bits), models_};
}

double KeyChecker::suspicion(std::string_view line) const {
  // The symbols of a log are unlikely under any key, so they count only in what may be a code.
  if (is_log_ && !words_.occurs_in(line))
    return std::max(excess_bits(model(), may_be_code(line) ? line : words_of(line)), 0.0);
  // A wrong key garbles all of a line, so one word of the sample clears a line of a log, whatever
  // names and hashes it has. In another script, that word may be a Latin one that no key changes.
  if (is_log_ && model().letters().is_ascii()) return 0;
  const double excess = (has_word_gaps_ ? excess_bits : unspaced_excess_bits)(model(), line);
  return std::max(excess - tuning::kUnreadableLineBits, 0.0);
}

std::optional<Warning> KeyChecker::check(std::string_view plaintext, std::string_view ciphertext,
                                         bool ends_input) const {
  const std::vector<std::string_view> lines = split_lines(plaintext);
  // A long line may have been cut, and would then lack the words that it shares with the others.
  const bool has_whole_lines =
      std::ranges::all_of(lines, [](auto line) { return line.size() < kPassageBytes; });
  std::optional<Rival> likeliest;  // In the sample's own language.
  for (const LanguageModel* model : models_) {
    // A quotation in another language may be too short to make the whole passage readable in it.
    if (likeliest && is_in_language(lines[likeliest->warning.line - 1], *model))
      return std::nullopt;
    Score score = score_text(*model, plaintext);
    for (Score::Word& word : score.words)
      word.is_repeated |= is_log_ && words_.occurs_in(word.in(plaintext));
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
