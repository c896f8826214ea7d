#include "core/search/standings.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include "core/search/ranking.hpp"

namespace untwist {

// Without spaces, letters that are only a little out of order pass for language too.
bool is_clear(const Candidate& best) {
  constexpr double kLeastSavedEach = 0.6;  // Bits for a letter, with some grace for a short text.
  const Reading& reading = best.reading;
  return !best.is_doubtful() &&
         (reading.spaced ||
          reading.saved() + 10 > kLeastSavedEach * static_cast<double>(reading.letters));
}

void Standings::add(std::vector<Candidate> found, double view_bits) {
  for (bool is_first = true; Candidate & candidate : found) {
    const std::string whole =
        std::string(first_lines(text_, candidate.title_lines)) + candidate.plaintext;
    const double bits =
        view_bits + candidate.key_bits +
        read(*model_, std::string_view(whole).substr(0, kCrackSample), Depth::long_grams).bits;
    entries_.push_back({std::move(candidate), bits, std::exchange(is_first, false)});
    if (entries_.back().is_answer && beats_leader(entries_.back())) leader_ = entries_.size() - 1;
  }
}

// A long key can make any text a little more like the language. So one guess gives way to another
// only if that is far better, and a foreign text keeps its plain key.
bool Standings::beats_leader(const Entry& entry) const {
  constexpr double kLeastGainEach = 0.4;  // Bits for a letter.
  const Entry& leader = entries_[leader_];
  const Candidate& other = entry.candidate;
  const double gain = leader.bits - entry.bits;
  if (!other.is_doubtful() || !leader.candidate.is_simple() || !leader.candidate.layers.empty())
    return gain > 0;
  return other.evidence >= kClearEvidence / 2 &&
         gain > kLeastGainEach * static_cast<double>(other.reading.letters);
}

std::vector<Candidate> Standings::finish(std::size_t wanted) && {
  if (empty()) return {};
  std::swap(entries_[0], entries_[leader_]);
  std::ranges::stable_sort(entries_.begin() + 1, entries_.end(), {}, &Entry::bits);
  std::vector<Candidate> best{std::move(entries_[0].candidate)};

  double odds = 0;
  for (const Entry& rival : std::span(entries_).subspan(1)) {
    if (rival.is_answer && rival.candidate.evidence > 0 &&
        !have_same_letters(rival.candidate.plaintext, best[0].plaintext))
      odds += std::exp2(std::min(entries_[0].bits - rival.bits, 50.0));
  }
  count_rivals(best[0], odds, kRivalsDoubt);

  for (Entry& other : std::span(entries_).subspan(1)) {
    if (best.size() < wanted &&
        std::ranges::count(best, other.candidate.plaintext, &Candidate::plaintext) == 0)
      add_runner_up(best, std::move(other.candidate));
  }
  return best;
}

}  // namespace untwist
