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
    found_.screened_size = places[first_];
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

constexpr std::size_t kReach = 48;

/// Returns the part of a line that is within `kReach` of the byte `at`.
std::string_view line_around(std::string_view text, std::size_t at) {
  const std::size_t before = std::min(at, kReach);
  text = text.substr(at - before, before + kReach);
  text = text.substr(0, text.find('\n', before));
  return text.substr(text.rfind('\n') + 1);
}

/// The steps that both kinds of screen share. A kernel finds the unusual parts of a text, and
/// probes at intervals look for a long passage that the kernel cannot see.
class KernelScreen : public LineScreen {
 public:
  explicit KernelScreen(const KeyChecker& checker) : checker_(&checker) {}

  Screening screen(std::string_view text) const final {
    // A short text, such as the fields of one batch, could never exceed the usual limit.
    const std::size_t burst =
        std::min(tuning::kUnusualLineBurst, 2 + text.size() / tuning::kBytesPerUnusualLine);
    SparsePlaces ends(text.size(), tuning::kBytesPerUnusualLine, burst);
    for (std::size_t at = 0; at < text.size(); ++at) {
      at += find_unusual(text.substr(at));
      if (at == text.size() || !ends.add(at)) break;
    }
    const auto [size, unusual_ends] = ends.take();
    std::vector<std::string_view> parts = probe(text.substr(0, size));
    for (const std::size_t end : unusual_ends) {
      if (const std::string_view part = part_ending_at(text, end); !part.empty())
        parts.push_back(part);
    }
    std::ranges::sort(parts, {}, &std::string_view::data);
    SparsePlaces found(size, tuning::kBytesPerSuspiciousLine, tuning::kSuspiciousLineBurst);
    for (const std::string_view part : parts) {
      if (checker_->suspicion(part) > 0 && !found.add(part.data() - text.data())) break;
    }
    return found.take();
  }

 private:
  /// Returns the end of the first unusual part of `text`, or else its size.
  virtual std::size_t find_unusual(std::string_view text) const = 0;
  /// Returns what to examine in the unusual part that ends at `end`, which may be nothing.
  virtual std::string_view part_ending_at(std::string_view text, std::size_t end) const = 0;
  /// Whether `text` starts with a passage that `find_unusual` cannot judge.
  virtual bool starts_with_unscreenable_passage(std::string_view text) const = 0;

  /// Returns the text to examine wherever a probe hits a passage that `find_unusual` cannot judge.
  /// Such a passage may start anywhere after the previous probe, so that stretch is included.
  std::vector<std::string_view> probe(std::string_view text) const {
    std::vector<std::string_view> parts;
    bool was_hit = false;
    for (std::size_t at = 0; at < text.size(); at += tuning::kProbeInterval) {
      const bool is_hit = starts_with_unscreenable_passage(text.substr(at));
      const std::size_t back = std::exchange(was_hit, is_hit) ? 0 : tuning::kProbeInterval;
      for (std::size_t part = at - std::min(at, back); is_hit && part <= at; part += kPassageBytes)
        parts.push_back(line_around(text, part + kReach));
    }
    return parts;
  }

  const KeyChecker* checker_;
};

/// Looks for the lines of a log that have none of its common trigrams.
class LogScreen final : public KernelScreen {
 public:
  LogScreen(const KeyChecker& checker, std::string_view text, const TrigramSet& trigrams,
            const Kernels& kernels)
      : KernelScreen(checker),
        kernels_(&kernels),
        trigrams_(trigrams),
        rare_words_(lines_without_trigrams(text), tuning::kShortestWord + 1) {}

 private:
  std::size_t find_unusual(std::string_view text) const override {
    return kernels_->find_line_without(trigrams_, text);
  }

  std::string_view part_ending_at(std::string_view text, std::size_t end) const override {
    const std::string_view line = line_ending_at(text, end);
    return rare_words_.occurs_in(line) ? std::string_view() : line.substr(0, kPassageBytes);
  }

  // A long line is likely to have a trigram by chance.
  bool starts_with_unscreenable_passage(std::string_view text) const override {
    constexpr std::size_t kLongLine = 512;
    return text.size() >= kLongLine &&
           text.substr(0, kLongLine).find('\n') == std::string_view::npos;
  }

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

  const Kernels* kernels_;
  TrigramSet trigrams_;
  /// The words of the learned lines without trigrams. They clear the rarer kinds of line, which the
  /// sample is too short to have. They are many, so short ones would match by chance.
  Vocabulary rare_words_;
};

/// Looks for unusual pairs of characters among unknown quadgrams.
class ProseScreen final : public KernelScreen {
 public:
  ProseScreen(const KeyChecker& checker, std::string_view text, const Kernels& kernels)
      : KernelScreen(checker),
        kernels_(&kernels),
        pairs_(unusual_pairs(text, checker.model())),
        quadgrams_(text, pairs_.distance) {}

 private:
  std::size_t find_unusual(std::string_view text) const override {
    return kernels_->find_pairs(pairs_, text);
  }

  std::string_view part_ending_at(std::string_view text, std::size_t end) const override {
    const auto at = quadgrams_.find_unknown(text, end + 1 - PairWindow::kSize, end);
    return at ? line_around(text, *at) : std::string_view();
  }

  // A pair does not distinguish punctuation from white space, so Morse has no unusual pairs. This
  // looks for a window that has no two letters in a row.
  bool starts_with_unscreenable_passage(std::string_view text) const override {
    // Every letter has one of the top two bits of its byte set, and white space has neither.
    constexpr std::uint64_t kTopBits = 0xC0C0'C0C0'C0C0'C0C0;
    if (text.size() < PairWindow::kSize) return false;
    for (std::size_t at = 0; at < PairWindow::kSize; at += sizeof kTopBits) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, &text[at], sizeof bytes);
      if ((bytes & bytes >> 8 & kTopBits) != 0) return false;
    }
    return true;
  }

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
