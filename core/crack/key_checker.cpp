#include "core/crack/key_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "core/crack/confidence.hpp"
#include "core/crack/passages.hpp"
#include "core/language/costs.hpp"
#include "core/text/line_endings.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

/// Returns the pairs of letters, or of a letter and a gap, that are common in the language.
PairSet common_pairs(const LanguageModel& model) {
  const Quadgrams& table = model.spaced();
  const auto last_byte = [&](std::size_t symbol) {
    return symbol == table.gap() ? ' ' : model.letters().spelling(symbol).back();
  };
  PairSet pairs{.distance = model.letters().spelling(0).size()};
  for (std::size_t first = 0; first <= table.gap(); ++first) {
    for (std::size_t second = 0; second <= table.gap(); ++second) {
      const int as_wrong =
          second == table.gap() ? table.cost_alone(second) : model.irregular_cost(second);
      if (table.cost_after(first, second) < as_wrong + units(tuning::kUnusualPairBits))
        pairs.insert(last_byte(first), last_byte(second));
    }
  }
  return pairs;
}

/// Adds the pairs that recur in `sample`, since they are ordinary in this input. Returns how many
/// others it has in each window, which predicts how many the rest of the input has.
double add_recurring_pairs(PairSet& pairs, std::string_view sample) {
  pairs.insert(' ', ' ');
  PairSet seen;
  double others = 0;
  for (std::size_t at = pairs.distance; at < sample.size(); ++at) {
    const char first = sample[at - pairs.distance];
    if (pairs.contains(first, sample[at])) continue;
    const bool recurs = seen.contains(first, sample[at]);
    others += recurs ? -1 : 1;
    (recurs ? pairs : seen).insert(first, sample[at]);
  }
  return PairWindow::kSize / 2.0 * others / static_cast<double>(sample.size() + 1);
}

/// Returns by how much the least readable line of `text` costs more than a line of names would. The
/// ordinary words of a line outweigh its names, whereas a wrong key garbles all of it.
double unreadability(const LanguageModel& model, std::string_view text) {
  double worst = 0;
  while (!text.empty()) {
    const Estimate line = estimate(model, take_line(text, LineEndings::lf_only).content);
    worst = std::max(worst, line.quadgram_bits - tuning::kUnreadableSymbolBits * line.symbols);
  }
  return worst;
}

/// Probes `text` at intervals from its end, and returns the end of the first probe without letters.
std::optional<std::size_t> find_wordless_passage(std::string_view text) {
  constexpr std::size_t kInterval = 1024;
  constexpr std::uint64_t kLetterBits = 0xC0C0'C0C0'C0C0'C0C0;  // Every letter has one of them.
  std::array<std::uint64_t, 3> probe;
  for (std::size_t end = text.size(); end >= sizeof probe; end -= std::min(end, kInterval)) {
    std::memcpy(&probe, &text[end - sizeof probe], sizeof probe);
    if (((probe[0] | probe[1] | probe[2]) & kLetterBits) == 0) return end;
  }
  return std::nullopt;
}

}  // namespace

KeyChecker::KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models,
                       const Kernels& kernels)
    : checked_size_(solution.plaintext.size() - std::ranges::count(solution.plaintext, '\n')),
      models_{solution.model},
      known_share_(score_text(*solution.model, solution.plaintext).known_share()),
      usual_pairs_{.distance = solution.model->letters().spelling(0).size()},
      kernels_(&kernels) {
  double rate = add_recurring_pairs(usual_pairs_, solution.plaintext);
  // A sample that repeats a few templates already has all the pairs that are to be expected.
  if (rate > tuning::kClosedVocabularyRate) {
    unreadable_bits_ = tuning::kUnreadableLineBits;
    usual_pairs_ = common_pairs(*solution.model);
    rate = add_recurring_pairs(usual_pairs_, solution.plaintext);
  }
  threshold_ = std::min(tuning::kMinUnusualPairs + tuning::kUnusualPairFactor * rate,
                        tuning::kMaxUnusualPairs);
  for (const std::string& letter : solution.uncertainty.unseen_letters) {
    unseen_letters_.insert(unseen_letters_.end(),
                           {letter, unicode::utf8(unicode::uppercase(code_point(letter)))});
  }
  std::ranges::remove_copy(models, std::back_inserter(models_), solution.model);
}

std::vector<std::size_t> KeyChecker::screen(std::string_view plaintext,
                                            std::uint64_t offset) const {
  if (const std::size_t at = find_unseen_letter(plaintext); at != std::string_view::npos)
    return {at + 1};
  std::vector<std::size_t> ends;
  // In a busy log, nearly every stretch has a suspicious window. Longer stretches keep the time for
  // those windows logarithmic in the size of the input.
  const std::size_t stretch = std::max<std::uint64_t>(offset / tuning::kStretches, 1024);
  std::pair<double, std::size_t> worst(unreadable_bits_, 0);
  for (std::size_t at = 0; at < plaintext.size(); at += stretch) {
    const PairWindow window =
        kernels_->find_unusual_pairs(usual_pairs_, plaintext.substr(at, stretch));
    if (window.count < threshold_) continue;
    const std::size_t end = std::min(at + window.end, plaintext.size());
    const std::size_t begin = end - std::min(end, PairWindow::kSize);
    worst =
        std::max(worst, {unreadability(*models_[0], plaintext.substr(begin, end - begin)), end});
  }
  if (worst.second > 0) ends.push_back(worst.second);
  if (known_share_ > tuning::kProseKnownShare) {
    if (const auto wordless = find_wordless_passage(plaintext)) ends.push_back(*wordless);
  }
  return ends;
}

std::size_t KeyChecker::find_unseen_letter(std::string_view plaintext) const {
  std::size_t first = std::string_view::npos;
  for (const std::string& letter : unseen_letters_) first = std::min(first, plaintext.find(letter));
  return first;
}

std::optional<Warning> KeyChecker::check(std::string_view plaintext, std::string_view ciphertext,
                                         bool ends_input) const {
  if (const std::size_t at = find_unseen_letter(plaintext); at != std::string_view::npos) {
    return Warning{
        fmt::format(
            "the letter {} is uncertain, because it does not occur in the sample from which the "
            "key was found; if it is wrong, correct the key and run 'untwist decode'",
            character_at(plaintext, at)),
        1 + static_cast<std::size_t>(std::ranges::count(plaintext.substr(0, at), '\n'))};
  }
  std::optional<Warning> warning;
  for (const LanguageModel* model : models_) {
    if (model->letters().is_ascii() != models_[0]->letters().is_ascii()) continue;
    Rivals rivals;
    add_passage_rivals(
        {plaintext, ciphertext, *model, score_text(*model, plaintext), known_share_,
         tuning::kDistantBoundaryBits, ends_input ? 0 : tuning::kDistantBoundaryBits},
        rivals);
    if (confidence_against(rivals) >= tuning::kSureConfidence) return std::nullopt;
    if (warning) continue;
    const Rival likeliest = std::ranges::max(rivals, {}, &Rival::gain);
    warning = likeliest.warning;
    if (!likeliest.is_searchable) break;  // Another language could explain only an unknown cipher.
  }
  return warning;
}

}  // namespace untwist
