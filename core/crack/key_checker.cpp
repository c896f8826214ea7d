#include "core/crack/key_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <utility>

#include "core/crack/confidence.hpp"
#include "core/crack/passages.hpp"
#include "core/text/unicode.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Returns the position of the middle one of the pairs of `filter` in a window.
std::size_t middle_pair(const PairFilter& filter, std::string_view text, std::size_t window_end) {
  std::array<std::size_t, PairWindow::kSize> places;
  std::size_t count = 0;
  for (std::size_t at = window_end - places.size() + filter.distance; at < window_end; ++at) {
    places[count] = at;
    count += filter.contains(text[at - filter.distance], text[at]) ? 1 : 0;
  }
  return places[count / 2];
}

/// Returns the line that has the byte `at`, or the nearest part of a long line.
std::string_view line_around(std::string_view text, std::size_t at) {
  constexpr std::size_t kReach = 96;
  const std::size_t before = std::min(at, kReach);
  text = text.substr(at - before, before + kReach);
  text = text.substr(0, text.find('\n', before));
  return text.substr(text.rfind('\n') + 1);
}

bool is_in_word(char c) { return is_letter(c) || static_cast<std::uint8_t>(c) >= 0x80; }

/// Removes the next word from `text`, along with whatever comes before it.
std::string_view take_word(std::string_view& text) {
  take_while(text, [](char c) { return !is_in_word(c); });
  return take_while(text, is_in_word);
}

/// No section is shorter, and no two probes are closer.
constexpr std::size_t kLeastInterval = 1024;

/// Probes `text` at intervals from its end, and returns the middle of the first probe that fails.
template <typename Test>
std::optional<std::size_t> probe(std::string_view text, std::size_t interval, Test passes) {
  constexpr std::size_t kSize = 128;
  interval = std::max(interval, kLeastInterval);
  for (std::size_t end = text.size(); end >= kSize; end -= std::min(end, interval)) {
    if (!passes(std::string_view(&text[end - kSize], kSize))) return end - kSize / 2;
  }
  return std::nullopt;
}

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

}  // namespace

KeyChecker::KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models,
                       const Kernels& kernels)
    : checked_size_(solution.plaintext.size() - std::ranges::count(solution.plaintext, '\n')),
      models_{solution.model},
      always_has_words_(!probe(solution.plaintext, kLeastInterval, has_word)),
      unusual_(unusual_pairs(solution.plaintext, *solution.model)),
      words_(solution.plaintext.size() / tuning::kShortestWord),
      kernels_(&kernels) {
  const Score score = score_text(*solution.model, solution.plaintext);
  known_share_ = score.known_share();
  has_word_gaps_ = score.is_spaced;
  is_log_ = is_log(solution.plaintext, score);
  for (std::string_view rest = solution.plaintext; !rest.empty();) {
    const std::string_view word = take_word(rest);
    if (word.size() >= tuning::kShortestWord * unusual_.filter.distance)
      words_.insert(std::hash<std::string_view>()(word));
  }
  for (const std::string& letter : solution.uncertainty.unseen_letters) {
    unseen_letters_.insert(unseen_letters_.end(),
                           {letter, unicode::utf8(unicode::uppercase(code_point(letter)))});
  }
  std::ranges::remove_copy(models, std::back_inserter(models_), solution.model);
}

KeyChecker KeyChecker::adapted_to(std::string_view plaintext) const {
  KeyChecker copy = *this;
  copy.unusual_ = unusual_pairs(plaintext, *models_[0]);
  return copy;
}

std::vector<std::size_t> KeyChecker::screen(std::string_view plaintext,
                                            std::uint64_t offset) const {
  constexpr std::size_t kMaxPassages = 12;
  if (const std::size_t at = find_unseen_letter(plaintext); at != std::string_view::npos)
    return {at};
  // In a busy log, nearly every section has a suspicious window. Longer sections keep the time for
  // those windows logarithmic in the size of the input.
  const std::size_t section = std::max<std::uint64_t>(offset / tuning::kSections, kLeastInterval);
  std::pair<double, std::size_t> worst(0, 0);
  for (std::size_t at = 0; at < plaintext.size(); at += section) {
    // Sections overlap, so that a line at their boundary is within one window.
    const std::size_t begin = at - std::min(at, PairWindow::kSize);
    const PairWindow window = kernels_->find_pairs(
        unusual_.filter, plaintext.substr(begin, at + section - begin), {unusual_.threshold - 1});
    if (window.count < unusual_.threshold) continue;
    const std::size_t middle = middle_pair(unusual_.filter, plaintext, begin + window.end);
    const std::string_view line = line_around(plaintext, middle);
    worst = std::max(worst, {unreadability(line, window.count), middle});
  }
  std::vector<std::size_t> places;
  // One passage of a log may not be evidence enough, so the unfamiliar ones next to it count too.
  const auto add_with_neighbours = [&](std::size_t place) {
    places.push_back(place);
    for (const std::size_t step : {kPassageBytes / 2, -(kPassageBytes / 2)}) {
      for (std::size_t at = place + step; at < plaintext.size(); at += step) {
        if (places.size() >= kMaxPassages || is_familiar(line_around(plaintext, at))) break;
        places.push_back(at);
      }
    }
  };
  // A transposition leaves few unusual pairs, but it leaves no word of the sample either.
  const std::size_t length = std::min(section, plaintext.size());
  if (const auto at = probe(plaintext, length / tuning::kFamiliarWordProbes,
                            std::bind_front(&KeyChecker::is_familiar, this)))
    add_with_neighbours(*at);
  if (worst.first > 0) add_with_neighbours(worst.second);
  if (!always_has_words_) return places;
  if (const auto at = probe(plaintext, length / tuning::kAnyWordProbes, has_word))
    places.push_back(*at);
  return places;
}

// The ordinary words of a line outweigh its names, whereas a wrong key garbles all of it.
double KeyChecker::unreadability(std::string_view line, int unusual_pairs) const {
  const bool familiar = is_familiar(line);
  if (has_word_gaps_ && familiar && unusual_pairs < 2 * unusual_.threshold) return 0;
  const Estimate cost = estimate(*models_[0], line);
  const double excess = cost.quadgram_bits - tuning::kUnreadableSymbolBits * cost.symbols;
  return familiar ? excess - tuning::kUnreadableLineBits
                  : std::max(excess, 0.0) + tuning::kUnreadableLineBits;
}

bool KeyChecker::is_familiar(std::string_view line) const {
  while (has_word_gaps_ && !line.empty()) {
    if (words_.contains(std::hash<std::string_view>()(take_word(line)))) return true;
  }
  return !has_word_gaps_;
}

std::size_t KeyChecker::find_unseen_letter(std::string_view plaintext) const {
  std::size_t first = std::string_view::npos;
  for (const std::string& letter : unseen_letters_) first = std::min(first, plaintext.find(letter));
  return first;
}

std::optional<Warning> KeyChecker::check(std::string_view plaintext, std::string_view ciphertext,
                                         bool has_split_line, bool ends_input) const {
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
    Score score = score_text(*model, plaintext);
    for (Score::Word& word : score.words)
      word.is_repeated |= is_log_ && is_familiar(word.in(plaintext));
    Rivals rivals;
    add_passage_rivals(
        {plaintext, ciphertext, *model, score, known_share_, is_log_ && !has_split_line,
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
