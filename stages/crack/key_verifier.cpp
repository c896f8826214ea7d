#include "stages/crack/key_verifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/crack/familiar.hpp"
#include "core/language/survey.hpp"
#include "stages/crack/candidates.hpp"

namespace untwist {
namespace {

/// Checks a sample in up to three steps: a trigram test, scoring with the language models, and a
/// key search. Each step is far more expensive than the one before, and is needed far less often.
class SearchingVerifier final : public KeyVerifier {
 public:
  SearchingVerifier(std::shared_ptr<const Cracker> cracker, const Candidate& in_use,
                    const std::stop_token& stop)
      : cracker_(std::move(cracker)),
        in_use_(in_use),
        familiar_(*in_use.model, in_use.plaintext),
        executor_{.stop = stop} {}

  bool is_surely_good(std::string_view plaintext) const override {
    return familiar_.knows(plaintext);
  }

  void add(KeySample piece, Results& results) override {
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
    if (reported_until_ > 0 || 3 * undecoded_bytes_ < 2 * size || undecoded_bytes_ == 0) return;
    results.report(
        {Severity::input_error, first_undecoded_.line,
         "doubtful: most of the input is not plaintext under this key, starting here; it "
         "looks like " +
             first_undecoded_.cause});
  }

 private:
  /// Limits the rate of searches. Text that no key decodes, such as an attachment, must not slow
  /// the whole run down to the speed of a search. So after the first few searches, the interval
  /// between them grows exponentially up to a fixed maximum.
  class SearchBackoff {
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

  /// The number of samples for which further reports are suppressed. It is more than one because a
  /// few samples may pass by chance, or may contain no selected field.
  static constexpr std::uint64_t kReportedSamples = 4;

  static void count_lines(KeySample& sample) {
    sample.line += std::ranges::count(std::exchange(sample.before, {}), '\n');
  }

  static bool is_readable(const Score& score) {
    constexpr double kReadableBits = 0.8;  // The bits that the model must save per letter.
    return score.saved() > kReadableBits * static_cast<double>(score.letters);
  }

  /// Scores `text` with the other language models too, because the language may change while the
  /// key stays the same.
  Score best_score(std::string_view text) const {
    Score best = score_text(*in_use_.model, text);
    for (const LanguageModel* model : cracker_->models()) {
      if (model == in_use_.model || is_readable(best)) continue;
      Score other = score_text(*model, text);
      if (other.bits < best.bits) best = std::move(other);
    }
    return best;
  }

  void check(KeySample sample, Results& results) {
    constexpr double kClearBits = 30;
    if (sample.plaintext.empty() || familiar_.knows(sample.plaintext)) return;
    // Report each key change only once.
    if (sample.number < reported_until_) {
      reported_until_ = sample.number + kReportedSamples;
      return;
    }
    const Score score = best_score(std::string_view(sample.plaintext).substr(0, kCrackSample));
    if (is_readable(score)) return;
    count_lines(sample);
    const std::string kind = looks_like(
        std::string_view(sample.ciphertext).substr(0, KeyChangeDetector::kWidth), *in_use_.model);
    if (score.saved() <= 0 && std::exchange(last_undecoded_, sample.number) != sample.number) {
      if (undecoded_bytes_ == 0) first_undecoded_ = {kind, sample.line};
      undecoded_bytes_ += sample.bytes_represented;
    }
    if (!backoffs_[kind].allows(sample.number)) return;

    const Candidate other = cracker_->search_alternative(sample.ciphertext, in_use_, executor_);
    const double bits = other.key_bits + score_text(*other.model, other.plaintext).bits;
    if (other.evidence < kClearBits || bits > score.bits - kClearBits) return;
    reported_until_ = sample.number + kReportedSamples;
    results.report({Severity::record_error, sample.line,
                    fmt::format("another key scores clearly better here: {}. The key may have "
                                "changed up to 64 KiB earlier; {} follows such changes",
                                describe(other), option_ref("per-line"))});
  }

  std::shared_ptr<const Cracker> cracker_;
  Candidate in_use_;
  const Familiar familiar_;
  Executor executor_;
  KeySample open_;
  std::uint64_t reported_until_ = 0;
  /// Each kind of text has its own backoff, so that one kind does not use up another's searches.
  std::map<std::string, SearchBackoff> backoffs_;
  std::uint64_t undecoded_bytes_ = 0;
  std::uint64_t last_undecoded_ = UINT64_MAX;
  Doubt first_undecoded_;
};

}  // namespace

std::shared_ptr<KeyVerifier> key_verifier(std::shared_ptr<const Cracker> cracker,
                                          const Candidate& in_use, const std::stop_token& stop) {
  return std::make_shared<SearchingVerifier>(std::move(cracker), in_use, stop);
}

}  // namespace untwist
