#include "core/crack/candidate_set.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// Takes the cost of the letters in `known`, which is part of `text`, out of `score`.
void refund(Score& score, std::string_view text, std::string_view known) {
  const std::ptrdiff_t begin = known.begin() - text.begin();
  for (Score::Word& word : score.words) {
    const std::ptrdiff_t overlap = std::min<std::ptrdiff_t>(word.end, begin + std::ssize(known)) -
                                   std::max<std::ptrdiff_t>(word.begin, begin);
    if (overlap <= 0) continue;
    const float bits = word.bits * static_cast<float>(overlap) / (word.end - word.begin);
    score.bits -= bits;
    word.bits -= bits;
    word.saved = std::max(word.saved, 0.0F) + bits;
  }
  score.bits += std::log2(text.size() - known.size() + 1);  // The crib's position.
}

/// Returns `text` with a space in place of each `filler` that separates two equal letters.
std::string without_fillers(std::string_view text, char filler) {
  std::string blanked(text);
  std::vector<char*> letters;
  for (char& c : blanked) {
    if (is_letter(c)) letters.push_back(&c);
  }
  for (std::size_t i = 1; i + 1 < letters.size(); i += 2) {
    if (to_lower(*letters[i]) == filler && to_lower(*letters[i - 1]) == to_lower(*letters[i + 1]))
      *letters[i] = ' ';
  }
  return blanked;
}

/// When a long message is reversed, its sample is a different passage of the input, which may cost
/// more or less than the usual one. Returns a correction for that difference.
double passage_correction(const Candidate& candidate, Depth depth) {
  const Node& node = *candidate.node;
  const LanguageModel& model = *candidate.context->model;
  if (!node.reordered_by() || node.text.size() <= kCrackSample || candidate.score.saved() <= 0)
    return 0;
  TextMapper whole(node.wide_sample(), *candidate.context->kernels, candidate.key->unit);
  const std::string_view first =
      messages_in(whole.map(*candidate.key->transform), *node.reordered_by())[0];
  if (first.size() <= kCrackSample) return 0;
  return score_text(model, first.substr(first.size() - kCrackSample), depth).bits -
         score_text(model, candidate.plaintext, depth).bits;
}

}  // namespace

double Task::offer(Proposal proposal, std::string_view plaintext) const {
  return candidates.add(*this, std::move(proposal), plaintext.substr(0, kCrackSample));
}

const Crib* Task::crib() const {
  const std::vector<Crib>& cribs = context.options.cribs;
  const auto size = [](const Crib& each) { return each.text().size(); };
  return cribs.empty() ? nullptr : &*std::ranges::max_element(cribs, {}, size);
}

std::pair<Score, bool> score_with_cribs(const SearchContext& context, const Node& node,
                                        std::string_view plaintext, Depth depth) {
  const char filler = context.cipher->filler;
  std::pair result(filler == 0
                       ? score_text(*context.model, plaintext, depth)
                       : score_text(*context.model, without_fillers(plaintext, filler), depth),
                   true);
  for (const Crib& crib : context.options.cribs) {
    if (const auto known = crib.find(plaintext, context.cipher->as_written(' '))) {
      refund(result.first, plaintext, *known);
    } else if (node.title.empty() || !crib.find(node.output(plaintext))) {
      result.first.bits += tuning::kMissingCribBits;
      result.second = false;
    }
  }
  return result;
}

bool have_same_output(const Candidate& one, const Candidate& other) {
  if (one.node->title.size() == other.node->title.size()) return one.plaintext == other.plaintext;
  const auto start = [](const Candidate& candidate) {
    return candidate.node->output(candidate.plaintext).substr(0, kCrackSample);
  };
  return start(one) == start(other);
}

double CandidateSet::add(const Task& task, Proposal proposal, std::string_view plaintext) {
  const SearchContext& context = task.context;
  const double key_bits = proposal.key_bits;
  Candidate candidate{std::move(proposal), &context, &task.node, std::string(plaintext),
                      task.node.bits + context.bits + key_bits};
  std::tie(candidate.score, candidate.has_cribs) =
      score_with_cribs(context, task.node, plaintext, Depth::fast);
  const double bits = key_bits + candidate.score.bits;
  candidate.prior_bits += passage_correction(candidate, Depth::fast);
  if (candidate.renames_symbols)
    candidate.prior_bits +=
        score_text(*context.model, task.node.sample()).noise_bits - candidate.score.noise_bits;
  candidate.fast_bits = candidate.bits();
  // Costs at different nodes are only roughly comparable, since the score finds structure in the
  // output of a code too. So once some text is clearly language, only language competes.
  const auto is_no_language = [this](const Candidate& each) {
    const double comparable = each.node->title.empty() ? most_saved_ / 4 : 0;
    return most_saved_ > 0 && !each.is_clearly_language() &&
           each.score.saved() < std::max(each.key_bits, comparable);
  };
  if (!keeps_all_ && candidate.is_clearly_language() && candidate.score.saved() > most_saved_) {
    most_saved_ = candidate.score.saved();
    std::erase_if(candidates_, is_no_language);
    fewest_fast_bits_ = HUGE_VAL;
    for (const Candidate& each : candidates_) {
      if (each.has_cribs) fewest_fast_bits_ = std::min(fewest_fast_bits_, each.fast_bits);
    }
  }
  if (is_no_language(candidate)) return bits;
  if (candidate.has_cribs) fewest_fast_bits_ = std::min(fewest_fast_bits_, candidate.fast_bits);
  if (!is_close(candidate)) return bits;

  // Of the keys that give one plaintext, only the simplest matters.
  const auto same = std::ranges::find_if(candidates_, [&](const Candidate& other) {
    return other.context->model == context.model && have_same_output(other, candidate);
  });
  if (same != candidates_.end() && same->fast_bits <= candidate.fast_bits) return bits;
  if (same != candidates_.end()) candidates_.erase(same);
  candidates_.push_back(std::move(candidate));
  is_ranked_ = false;
  return bits;
}

bool CandidateSet::is_close(const Candidate& candidate) const {
  return keeps_all_ || candidate.fast_bits <= fewest_fast_bits_ + tuning::kFinalistBits;
}

std::span<Candidate> CandidateSet::ranked() {
  if (std::exchange(is_ranked_, true)) return candidates_;
  std::erase_if(candidates_, [this](const Candidate& each) { return !is_close(each); });
  // A line of fluent words without a competitor needs no exact score.
  const Candidate& first = candidates_[0];
  if (candidates_.size() == 1 && first.context->options.per_line && first.score.is_spaced &&
      first.score.is_fluent())
    return candidates_;
  for (Candidate& each : candidates_) {
    // A text that is less likely than noise does not become language under the exact score.
    if (each.score.saved() <= 0 || std::exchange(each.depth, Depth::exact) == Depth::exact)
      continue;
    each.prior_bits +=
        passage_correction(each, Depth::exact) - passage_correction(each, Depth::fast);
    each.score = score_with_cribs(*each.context, *each.node, each.plaintext, Depth::exact).first;
  }
  std::ranges::stable_sort(candidates_, {}, [](const Candidate& each) {
    return std::pair(!each.has_cribs, each.bits());
  });
  if (!keeps_all_ && candidates_.size() > tuning::kMaxFinalists)
    candidates_.erase(candidates_.begin() + tuning::kMaxFinalists, candidates_.end());
  return candidates_;
}

Candidate* CandidateSet::best() {
  return ranked().empty() || !candidates_[0].has_cribs ? nullptr : candidates_.data();
}

}  // namespace untwist
