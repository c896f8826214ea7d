#include "core/crack/screening/line_screen.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "core/crack/screening/common_trigrams.hpp"
#include "core/crack/screening/quadgram_set.hpp"
#include "core/crack/screening/unusual_pairs.hpp"
#include "core/crack/screening/vocabulary.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

/// Collects positions in a text for as long as they are sparse.
class SparsePlaces {
 public:
  /// The limit is one position in every `spacing` bytes, and `burst` more.
  SparsePlaces(std::size_t size, std::size_t spacing, std::size_t burst)
      : found_{size}, spacing_(spacing), burst_(burst) {}

  /// Returns false if `at` exceeds the limit. The screening then ends where the dense part began.
  bool add(std::size_t at) {
    std::vector<std::size_t>& places = found_.places;
    if (!places.empty() && at - places.back() > 4 * spacing_) first_ = places.size();
    places.push_back(at);
    if (places.size() - first_ <= burst_ + (at - places[first_]) / spacing_) return true;
    found_.size = places[first_];
    places.resize(first_);
    return false;
  }

  Screening take() { return std::move(found_); }

 private:
  Screening found_;
  std::size_t spacing_;
  std::size_t burst_;
  std::size_t first_ = 0;  ///< The index of the first position since the last long gap.
};

/// Returns the part of a line that is near the byte `at`.
std::string_view line_around(std::string_view text, std::size_t at) {
  constexpr std::size_t kReach = 48;
  const std::size_t before = std::min(at, kReach);
  text = text.substr(at - before, before + kReach);
  text = text.substr(0, text.find('\n', before));
  return text.substr(text.rfind('\n') + 1);
}

/// `find` is a kernel that returns the end of the first unusual part of a text, or else its size.
/// Given that end, `locate` returns the text to examine, which is empty if the part is harmless.
Screening screen_with(const KeyChecker& checker, std::string_view text, auto find, auto locate) {
  SparsePlaces ends(text.size(), tuning::kBytesPerUnusualLine, tuning::kUnusualLineBurst);
  for (std::size_t at = 0; at < text.size(); ++at) {
    at += find(text.substr(at));
    if (at == text.size() || !ends.add(at)) break;
  }
  const Screening unusual = ends.take();
  SparsePlaces suspicious(unusual.size, tuning::kBytesPerSuspiciousLine,
                          tuning::kSuspiciousLineBurst);
  for (const std::size_t end : unusual.places) {
    const std::string_view part = locate(end);
    if (!part.empty() && checker.suspicion(part) > 0 && !suspicious.add(part.data() - text.data()))
      break;
  }
  return suspicious.take();
}

/// Looks for the lines of a log that have none of its common trigrams.
class LogScreen final : public LineScreen {
 public:
  LogScreen(const KeyChecker& checker, std::string_view text, const TrigramSet& trigrams,
            const Kernels& kernels)
      : checker_(&checker),
        kernels_(&kernels),
        trigrams_(trigrams),
        rare_words_(lines_without_trigrams(text), tuning::kShortestWord + 1) {}

  Screening screen(std::string_view text) const override {
    const auto find = [&](auto rest) { return kernels_->find_line_without(trigrams_, rest); };
    return screen_with(*checker_, text, find, [&](std::size_t end) {
      const std::string_view line = line_ending_at(text, end);
      return rare_words_.occurs_in(line) ? std::string_view() : line.substr(0, kPassageBytes);
    });
  }

 private:
  static std::string_view line_ending_at(std::string_view text, std::size_t end) {
    const auto* last_end = static_cast<const char*>(memrchr(text.data(), '\n', end));
    return {last_end == nullptr ? text.data() : last_end + 1, text.data() + end};
  }

  std::string lines_without_trigrams(std::string_view text) const {
    std::string lines;
    for (std::size_t at = 0; at < text.size(); ++at) {
      at += kernels_->find_line_without(trigrams_, text.substr(at));
      lines.append(line_ending_at(text, at)) += '\n';
    }
    return lines;
  }

  const KeyChecker* checker_;
  const Kernels* kernels_;
  TrigramSet trigrams_;
  /// The words of the learned lines without trigrams. They clear the rarer kinds of line, which the
  /// sample is too short to have. They are many, so short ones would match by chance.
  Vocabulary rare_words_;
};

/// Looks for unusual pairs of characters among unknown quadgrams, and for passages without words.
class ProseScreen final : public LineScreen {
 public:
  ProseScreen(const KeyChecker& checker, std::string_view text, const Kernels& kernels)
      : checker_(&checker),
        kernels_(&kernels),
        pairs_(unusual_pairs(text, checker.model())),
        quadgrams_(text, pairs_.distance) {}

  Screening screen(std::string_view text) const override {
    Screening found = screen_with(
        *checker_, text, [&](auto rest) { return kernels_->find_pairs(pairs_, rest); },
        [&](std::size_t end) {
          const auto at = quadgrams_.find_unknown(text, end + 1 - PairWindow::kSize, end);
          return at ? line_around(text, *at) : std::string_view();
        });
    // Punctuation and white space are in one class of a pair, so Morse has no unusual pairs.
    const std::optional<std::size_t> at = probe_for_words(text.substr(0, found.size));
    if (at && checker_->suspicion(line_around(text, *at)) > 0)
      found.places.insert(std::ranges::lower_bound(found.places, *at), *at);
    return found;
  }

 private:
  /// Probes `text` at intervals, and returns the middle of the first probe that does not have two
  /// letters in a row.
  static std::optional<std::size_t> probe_for_words(std::string_view text) {
    constexpr std::size_t kSize = 128;
    constexpr std::uint64_t kLetterBits = 0xC0C0'C0C0'C0C0'C0C0;  // Adjacent letters share one.
    for (std::size_t start = 0; start + kSize <= text.size(); start += tuning::kProbeInterval) {
      std::uint64_t bytes = 0;
      for (std::size_t at = start; (bytes & bytes >> 8 & kLetterBits) == 0; at += sizeof bytes) {
        if (at == start + kSize) return start + kSize / 2;
        std::memcpy(&bytes, &text[at], sizeof bytes);
      }
    }
    return std::nullopt;
  }

  const KeyChecker* checker_;
  const Kernels* kernels_;
  PairFilter pairs_;
  QuadgramSet quadgrams_;
};

}  // namespace

std::unique_ptr<LineScreen> make_line_screen(const KeyChecker& checker, std::string_view text,
                                             const Kernels& kernels) {
  if (checker.model().letters().is_ascii()) {
    if (const auto trigrams = common_trigrams(text))
      return std::make_unique<LogScreen>(checker, text, *trigrams, kernels);
  }
  return std::make_unique<ProseScreen>(checker, text, kernels);
}

}  // namespace untwist
