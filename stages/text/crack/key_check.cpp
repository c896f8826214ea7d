#include "stages/text/crack/key_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/search/familiar.hpp"
#include "stages/text/candidates.hpp"

namespace untwist {
namespace {

/// Three steps, each far costlier and rarer than the one before: a look, a reading, a search.
class KeyCheck final : public SpotCheck {
 public:
  KeyCheck(std::shared_ptr<const Cracker> cracker, std::string_view plaintext, std::stop_token stop)
      : cracker_(std::move(cracker)),
        familiar_(cracker_->model(), plaintext),
        helpers_{.stop = std::move(stop)} {}

  bool is_surely_good(std::string_view plaintext) const override {
    return familiar_.knows(plaintext);
  }

  void add(Spot piece, Results& results) override {
    if (piece.number != open_.number) check(std::exchange(open_, {}), results);
    if (open_.plaintext.empty()) {
      open_ = std::move(piece);
      if (!open_.closed) count_lines(open_);
    } else {
      open_.ciphertext += piece.ciphertext;
      open_.plaintext += piece.plaintext;
      open_.closed = piece.closed;
    }
    if (open_.closed) check(std::exchange(open_, {}), results);
  }

 private:
  /// Text that no key reads, such as an attachment, must not slow a whole run to a search's pace.
  static constexpr std::uint64_t kFreeSearches = 16;
  static constexpr std::uint64_t kSpotsForASearch = 1024;
  static constexpr std::uint64_t kReportedSpots =
      4;  ///< A few may pass by chance, or have no part.

  static void count_lines(Spot& spot) {
    spot.line += std::ranges::count(std::exchange(spot.before, {}), '\n');
  }

  void check(Spot spot, Results& results) {
    constexpr double kReadableBits = 0.8;  // Saved on each letter.
    constexpr double kClearBits = 30;
    if (spot.plaintext.empty() || familiar_.knows(spot.plaintext)) return;
    // One change of key is one report.
    if (spot.number < reported_until_) {
      reported_until_ = spot.number + kReportedSpots;
      return;
    }
    const Reading reading =
        read(cracker_->model(), std::string_view(spot.plaintext).substr(0, kCrackSample));
    if (reading.saved() > kReadableBits * static_cast<double>(reading.letters)) return;
    if (!may_search(spot.number)) return;

    const Candidate other = cracker_->second_opinion(spot.ciphertext, helpers_);
    if (other.evidence < kClearBits || other.bits > reading.bits - kClearBits) return;
    reported_until_ = spot.number + kReportedSpots;
    count_lines(spot);
    results.note(
        {Severity::finding, spot.line,
         fmt::format("another key reads clearly better here: {}. It may have changed up to 64 "
                     "KiB earlier; --per-line follows such changes",
                     cipher_and_key(other))});
  }

  /// After the first few, searches come ever more seldom, down to a steady rate.
  bool may_search(std::uint64_t number) {
    if (number < next_search_) return false;
    if (++searches_ > kFreeSearches) wait_ = std::min(wait_ + wait_ / 4 + 1, kSpotsForASearch);
    next_search_ = number + wait_;
    return true;
  }

  std::shared_ptr<const Cracker> cracker_;
  const Familiar familiar_;
  Helpers helpers_;
  Spot open_;
  std::uint64_t reported_until_ = 0;
  std::uint64_t searches_ = 0;
  std::uint64_t wait_ = 0;
  std::uint64_t next_search_ = 0;
};

}  // namespace

std::shared_ptr<SpotCheck> key_check(std::shared_ptr<const Cracker> cracker,
                                     std::string_view plaintext, std::stop_token stop) {
  return std::make_shared<KeyCheck>(std::move(cracker), plaintext, std::move(stop));
}

}  // namespace untwist
