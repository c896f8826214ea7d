#include "core/search/cracker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/registry.hpp"
#include "core/search/inquiry.hpp"
#include "core/search/later_lines.hpp"
#include "core/search/rounds.hpp"
#include "core/search/standings.hpp"
#include "core/search/title.hpp"

namespace untwist {
namespace {

Proposal plain_text() {
  const Cipher* cipher = *std::ranges::find_if(
      ciphers(), [](const Cipher* each) { return !each->neutral_key.empty(); });
  const KeyOptions neutral{.key = std::string(cipher->neutral_key)};
  return {.cipher = cipher,
          .key = std::make_shared<const Key>(cipher->key(neutral, Direction::decode)),
          .key_bits = 0,
          .keeps = Keeps::words};
}

SearchOptions within_reason(SearchOptions options) {
  options.wanted = std::min<std::size_t>(options.wanted, 1 << 20);
  options.effort = std::min<std::size_t>(options.effort, 1 << 20);
  return options;
}

}  // namespace

Cracker::Cracker(std::string_view names, SearchOptions options, const LanguageModel& model,
                 const Kernels& kernels)
    : context_{nullptr, within_reason(std::move(options)), &model, &kernels},
      roster_(names, context_),
      plain_(plain_text()) {
  if (context_.options.crib) crib_.emplace(*context_.options.crib);
}

std::vector<Candidate> Cracker::operator()(std::string_view text, const Helpers& helpers) const {
  std::vector<Candidate> best = search_quickly(text, helpers);
  if (is_settled(best)) return best;
  return inquire({roster_, context_, plain_, helpers}, text, puzzle_of(text, false),
                 std::move(best));
}

std::optional<std::vector<Candidate>> Cracker::at_a_glance(std::string_view text,
                                                           const Helpers& helpers) const {
  std::vector<Candidate> best = search_quickly(text, helpers);
  return is_settled(best) ? std::optional(std::move(best)) : std::nullopt;
}

std::vector<Candidate> Cracker::one_of_many(std::string_view text, const Helpers& helpers) const {
  const Puzzle puzzle = puzzle_of(text, true);
  std::vector<Candidate> best = run_searches(roster_.quick, puzzle, &plain_, helpers);
  if (is_settled(best)) return best;
  return inquire({roster_, context_, plain_, helpers}, text, puzzle, std::move(best));
}

Candidate Cracker::second_opinion(std::string_view text, const Candidate& in_use,
                                  const Helpers& helpers) const {
  const Puzzle puzzle{.text = searched_part(text), .model = context_.model, .hasty = true};
  std::vector<Candidate> best = run_searches(roster_.quick, puzzle, &plain_, helpers);
  if (!is_settled(best))
    best = inquire({roster_, context_, plain_, helpers, &in_use}, text, puzzle, std::move(best));
  return std::move(best[0]);
}

Puzzle Cracker::puzzle_of(std::string_view text, bool hasty) const {
  return {searched_part(text), context_.model, crib_ ? &*crib_ : nullptr, context_.options.wanted,
          hasty};
}

std::vector<Candidate> Cracker::search_quickly(std::string_view text,
                                               const Helpers& helpers) const {
  const Puzzle whole = puzzle_of(text, false);
  std::vector<Candidate> best = run_searches(roster_.quick, whole, nullptr, helpers);
  if (context_.options.finds_title) try_title(whole, best, helpers);
  if (!best.empty())
    settle_stepping(best[0], text.substr(first_lines(text, best[0].title_lines).size()), context_);
  return best;
}

// The body is cracked on its own, so the title cannot vouch for it.
void Cracker::try_title(const Puzzle& whole, std::vector<Candidate>& best,
                        const Helpers& helpers) const {
  const std::string title(title_of(whole).text);
  if (title.empty()) return;
  const bool has_crib = crib_ && crib_->find(title);
  const Puzzle body{whole.text.substr(title.size()), context_.model,
                    has_crib ? nullptr : whole.crib, whole.wanted};
  std::vector<Candidate> below = run_searches(roster_.quick, body, nullptr, helpers);
  if (below.empty() || below[0].plaintext == body.sample) return;

  if (!best.empty()) {
    const std::string plaintext = (title + below[0].plaintext).substr(0, kCrackSample);
    const double gain = best[0].key_bits + read(*whole.model, best[0].plaintext).bits -
                        (kTitleBits + below[0].key_bits + read(*whole.model, plaintext).bits);
    // A guess is no reason to give up an answer.
    if (plaintext == best[0].plaintext || (below[0].is_doubtful() && !best[0].is_doubtful()))
      return;
    count_rivals(gain > 0 ? below[0] : best[0], std::exp2(-std::abs(gain)),
                 "the first lines may be plain or not; --header N tells");
    if (gain <= 0) return;
  }
  const std::size_t lines = std::ranges::count(title, '\n');
  for (Candidate& candidate : below) candidate.title_lines = lines;
  if (below[0].doubt.line > 0) below[0].doubt.line += lines;
  best = std::move(below);
}

bool Cracker::is_settled(const std::vector<Candidate>& best) const {
  return (roster_.slow.empty() && roster_.layers.empty()) || (!best.empty() && is_clear(best[0]));
}

}  // namespace untwist
