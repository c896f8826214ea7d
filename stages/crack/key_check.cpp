#include "stages/crack/key_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/crack/familiar.hpp"
#include "core/language/survey.hpp"
#include "stages/crack/candidates.hpp"

namespace untwist {
namespace {

/// Three steps, each far costlier and rarer than the one before: a look, a reading, a search.
class KeyCheck final : public SpotCheck {
 public:
  KeyCheck(std::shared_ptr<const Cracker> cracker, const Candidate& in_use,
           const std::stop_token& stop)
      : cracker_(std::move(cracker)),
        in_use_(in_use),
        familiar_(*in_use.model, in_use.plaintext),
        helpers_{.stop = stop} {}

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

  void finish(std::uint64_t size, Results& results) override {
    check(std::exchange(open_, {}), results);
    if (reported_until_ > 0 || 3 * unread_bytes_ < 2 * size || unread_bytes_ == 0) return;
    results.note(
        {Severity::verdict, first_unread_.line,
         "doubtful: most of the input does not read under this key, starting here; it looks like " +
             first_unread_.cause});
  }

 private:
  /// Text that no key reads, such as an attachment, must not slow a whole run to a search's pace.
  /// So after the first few, searches come ever more seldom, down to a steady rate.
  class Pace {
   public:
    bool allows(std::uint64_t number) {
      if (number < next_) return false;
      if (++searches_ > 8) wait_ = std::min<std::uint64_t>(2 * wait_ + 1, 1024);
      next_ = number + wait_;
      return true;
    }

   private:
    std::uint64_t searches_ = 0;
    std::uint64_t wait_ = 0;
    std::uint64_t next_ = 0;
  };

  /// How long a report holds. A few spots may pass by chance, or have no part.
  static constexpr std::uint64_t kReportedSpots = 4;

  static void count_lines(Spot& spot) {
    spot.line += std::ranges::count(std::exchange(spot.before, {}), '\n');
  }

  static bool is_readable(const Reading& reading) {
    constexpr double kReadableBits = 0.8;  // Saved on each letter.
    return reading.saved() > kReadableBits * static_cast<double>(reading.letters);
  }

  /// The language may change, while the key stays.
  Reading best_reading(std::string_view text) const {
    Reading best = read(*in_use_.model, text);
    for (const LanguageModel* model : cracker_->models()) {
      if (model == in_use_.model || is_readable(best)) continue;
      Reading other = read(*model, text);
      if (other.bits < best.bits) best = std::move(other);
    }
    return best;
  }

  void check(Spot spot, Results& results) {
    constexpr double kClearBits = 30;
    if (spot.plaintext.empty() || familiar_.knows(spot.plaintext)) return;
    // One change of key is one report.
    if (spot.number < reported_until_) {
      reported_until_ = spot.number + kReportedSpots;
      return;
    }
    const Reading reading = best_reading(std::string_view(spot.plaintext).substr(0, kCrackSample));
    if (is_readable(reading)) return;
    count_lines(spot);
    const std::string kind =
        looks_like(std::string_view(spot.ciphertext).substr(0, Spotter::kWidth), *in_use_.model);
    if (reading.saved() <= 0 && std::exchange(last_unread_, spot.number) != spot.number) {
      if (unread_bytes_ == 0) first_unread_ = {kind, spot.line};
      unread_bytes_ += spot.stands_for;
    }
    if (!paces_[kind].allows(spot.number)) return;

    const Candidate other = cracker_->second_opinion(spot.ciphertext, in_use_, helpers_);
    const double bits = other.key_bits + read(*other.model, other.plaintext).bits;
    if (other.evidence < kClearBits || bits > reading.bits - kClearBits) return;
    reported_until_ = spot.number + kReportedSpots;
    results.note(
        {Severity::finding, spot.line,
         fmt::format("another key reads clearly better here: {}. It may have changed up to 64 "
                     "KiB earlier; --per-line follows such changes",
                     cipher_and_key(other))});
  }

  std::shared_ptr<const Cracker> cracker_;
  Candidate in_use_;
  const Familiar familiar_;
  Helpers helpers_;
  Spot open_;
  std::uint64_t reported_until_ = 0;
  std::map<std::string, Pace> paces_;  ///< One kind of text does not use up another's searches.
  std::uint64_t unread_bytes_ = 0;
  std::uint64_t last_unread_ = UINT64_MAX;
  Doubt first_unread_;
};

}  // namespace

std::shared_ptr<SpotCheck> key_check(std::shared_ptr<const Cracker> cracker,
                                     const Candidate& in_use, const std::stop_token& stop) {
  return std::make_shared<KeyCheck>(std::move(cracker), in_use, stop);
}

}  // namespace untwist
