#include "core/search/ranking.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <set>

namespace untwist {
namespace {

/// The evidence at which language and noise are even. A code saves t bits on at most one in 2^t of
/// random texts, so fewer than 1% of those get this far, however many keys are tried.
constexpr double kEvenEvidence = 7;

/// Some key turns `aaaaaaaa` into `thethethe`, so that proves nothing.
bool is_too_poor(std::string_view ciphertext) {
  constexpr std::size_t kFewestKinds = 6;
  std::bitset<256> kinds;
  for (const char c : ciphertext) kinds[static_cast<std::uint8_t>(c)] = c != '\n';
  return kinds.count() < kFewestKinds;
}

bool has_crib(const Cipher& cipher, std::string_view plaintext, std::string crib) {
  std::ranges::transform(crib, crib.begin(), cipher.as_written);
  return plaintext.find(crib) != std::string_view::npos;
}

}  // namespace

std::vector<bool> repeated_lines(std::string_view text) {
  std::vector<bool> repeated;
  if (text.find('\n') == std::string_view::npos) return repeated;
  std::set<std::string_view> seen;
  for (const std::string_view line : split_lines(text)) {
    // The last line of a sample may be only the start of one.
    const auto next = seen.lower_bound(line);
    repeated.push_back(next != seen.end() && next->starts_with(line));
    seen.insert(next, line);
  }
  if (std::ranges::count(repeated, true) == 0) repeated.clear();
  return repeated;
}

Reading Ranking::read(std::string_view plaintext) const {
  if (repeated_.empty()) return model_->read(plaintext);
  std::string distinct;
  const std::vector<std::string_view> lines = split_lines(plaintext);
  for (std::size_t i = 0; i < std::min(lines.size(), repeated_.size()); ++i) {
    if (!repeated_[i]) distinct.append(lines[i]).push_back('\n');
  }
  return model_->read(distinct);
}

double Ranking::offer(const Cipher& cipher, const std::shared_ptr<const Key>& key, double key_bits,
                      std::string_view plaintext, const MakeRefinement& refinement,
                      std::size_t hidden_rivals) {
  plaintext = plaintext.substr(0, kCrackSample);
  if (options_->crib && !has_crib(cipher, plaintext, *options_->crib)) return -HUGE_VAL;
  const Reading reading = read(plaintext);
  const double bits = reading.bits + key_bits;
  const double evidence = reading.saved - key_bits;
  if (is_worth_keeping(bits)) {
    candidates_.push_back(
        {&cipher, key, refinement, std::string(plaintext), bits, evidence, hidden_rivals});
  }
  return evidence;
}

void Ranking::merge(Ranking&& other) {
  for (Candidate& candidate : other.candidates_) {
    if (is_worth_keeping(candidate.bits)) candidates_.push_back(std::move(candidate));
  }
}

bool Ranking::is_worth_keeping(double bits) {
  fewest_bits_ = std::min(fewest_bits_, bits);
  return options_->wanted > 1 || bits <= fewest_bits_ + kRivalBits;
}

bool Ranking::has(const Cipher& cipher) const {
  return std::ranges::find(candidates_, &cipher, &Candidate::cipher) != candidates_.end();
}

std::vector<Candidate> Ranking::finish() && {
  std::vector<Candidate*> order;
  order.reserve(candidates_.size());
  for (Candidate& candidate : candidates_) order.push_back(&candidate);
  std::ranges::stable_sort(order, {}, &Candidate::bits);

  // Those that are not wanted still count as rivals, while they are near enough to matter.
  std::vector<Candidate> best;
  double rivals = 0;
  for (Candidate* candidate : order) {
    if (best.size() >= options_->wanted && candidate->bits > best[0].bits + kRivalBits) break;
    if (std::ranges::find(best, candidate->plaintext, &Candidate::plaintext) != best.end())
      continue;
    best.push_back(std::move(*candidate));
    rivals += std::exp2(best[0].bits - best.back().bits);
  }

  const bool too_poor = is_too_poor(ciphertext_);
  for (Candidate& candidate : best) {
    const double is_language =
        too_poor ? 0 : 1 / (1 + std::exp2(kEvenEvidence - candidate.evidence));
    candidate.confidence = is_language * std::exp2(best[0].bits - candidate.bits) /
                           (rivals + static_cast<double>(candidate.hidden_rivals));
  }
  if (best.size() > options_->wanted) best.resize(options_->wanted);
  return best;
}

}  // namespace untwist
