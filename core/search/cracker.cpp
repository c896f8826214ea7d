#include "core/search/cracker.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/error.hpp"
#include "core/registry.hpp"
#include "core/search/later_lines.hpp"
#include "core/search/title.hpp"

namespace untwist {
namespace {

bool is_auto(std::string_view names) { return plain_name(names) == "auto"; }

std::unique_ptr<Search> search_for(const SearchContext& context) {
  const Cipher& cipher = *context.cipher;
  if (cipher.search == nullptr)
    throw Failure("crack has no search for {0}; use 'untwist decode {0}'", cipher.name);
  if (!context.options.known.has_key()) return cipher.search(context);
  auto search = cipher.search_beside_key == nullptr ? nullptr : cipher.search_beside_key(context);
  if (!search)
    throw Failure("crack looks for the key; with one that you have, use 'untwist decode'");
  return search;
}

/// A key option need suit only one cipher of several, and those that it does not suit drop out.
std::vector<const Cipher*> chosen_ciphers(std::string_view names, const KeyOptions& known) {
  std::vector<const Cipher*> chosen;
  if (is_auto(names)) {
    std::ranges::copy_if(ciphers(), std::back_inserter(chosen),
                         [](const Cipher* cipher) { return cipher->search != nullptr; });
  } else {
    if (names.empty()) find_cipher(names);
    for (const std::string_view name : split(names, ',')) {
      const Cipher* cipher = &find_cipher(trim(name));
      if (std::ranges::count(chosen, cipher) == 0) chosen.push_back(cipher);
    }
    if (chosen.size() == 1) chosen[0]->check_options(known);
  }
  std::erase_if(chosen, [&](const Cipher* cipher) { return cipher->foreign_option(known); });
  if (chosen.empty())
    throw Failure("none of these ciphers takes all of these key options; see 'untwist ciphers'");
  return chosen;
}

Proposal plain_text() {
  const Cipher* cipher = *std::ranges::find_if(
      ciphers(), [](const Cipher* each) { return !each->neutral_key.empty(); });
  const KeyOptions neutral{.key = std::string(cipher->neutral_key)};
  return {.cipher = cipher,
          .key = std::make_shared<const Key>(cipher->key(neutral, Direction::decode)),
          .key_bits = 0,
          .keeps = Keeps::words};
}

/// Keys over different alphabets come near to one another's text, so the cheaper the next searches
/// are, the more it takes to do without them.
bool can_spare(Search::Cost next, const Ranking& so_far) {
  const Candidate* best = so_far.best();
  if (best == nullptr || !so_far.is_convincing()) return false;
  if (best->reading.is_plain_prose || next == Search::Cost::very_high) return true;
  return next == Search::Cost::high && best->keeps == Keeps::words;
}

}  // namespace

Cracker::Cracker(std::string_view names, SearchOptions options, const LanguageModel& model,
                 const Kernels& kernels)
    : context_{nullptr, std::move(options), &model, &kernels}, plain_(plain_text()) {
  constexpr double kOtherAlphabetBits = 5;
  const SearchOptions& given = context_.options;
  context_.options.wanted = std::min<std::size_t>(given.wanted, 1 << 20);
  if (given.crib) crib_.emplace(*given.crib);
  const std::vector<const Cipher*> chosen = chosen_ciphers(names, given.known);
  if (given.fixes_key_length && std::ranges::none_of(chosen, &Cipher::draws_words))
    throw Failure("--key-length is for keys that are words, and {} has none", names);
  for (const Cipher* cipher : chosen) {
    SearchContext context = context_;
    context.cipher = cipher;
    searches_.push_back(search_for(context));
    if (!is_auto(names) || given.known.alphabet) continue;
    for (const char* alphabet : cipher->other_alphabets) {
      context.options.known.alphabet = alphabet;
      context.bits = kOtherAlphabetBits;
      searches_.push_back(search_for(context));
    }
  }
  std::ranges::stable_sort(searches_, {}, &Search::cost);
}

std::vector<Candidate> Cracker::operator()(std::string_view text, const Helpers& helpers) const {
  const Puzzle whole{searched_part(text), context_.model, crib_ ? &*crib_ : nullptr};
  std::vector<Candidate> best = find(whole, helpers);
  if (context_.options.finds_title) try_title(whole, best, helpers);
  if (best.empty()) return best;
  settle_stepping(best[0], text.substr(first_lines(text, best[0].title_lines).size()), context_);
  return best;
}

std::vector<Candidate> Cracker::one_of_many(std::string_view text, const Helpers& helpers) const {
  return find({searched_part(text), context_.model, crib_ ? &*crib_ : nullptr, 1, true}, helpers);
}

Candidate Cracker::second_opinion(std::string_view text, const Helpers& helpers) const {
  return rank({.text = searched_part(text), .model = context_.model, .hasty = true}, helpers)
      .front();
}

// A longer list takes a wider search. That must not change the answer, so it only adds the rest.
std::vector<Candidate> Cracker::find(const Puzzle& puzzle, const Helpers& helpers) const {
  std::vector<Candidate> best = rank(puzzle, helpers);
  if (context_.options.wanted == 1 || best.empty()) return best;
  Puzzle wide = puzzle;
  wide.wanted = context_.options.wanted;
  for (Candidate& other : rank(wide, helpers)) {
    if (best.size() == wide.wanted || other.plaintext == best[0].plaintext) continue;
    other.confidence = std::min({other.confidence, best.back().confidence, 1 - best[0].confidence});
    best.push_back(std::move(other));
  }
  return best;
}

std::vector<Candidate> Cracker::rank(const Puzzle& puzzle, const Helpers& helpers) const {
  Ranking all(puzzle);
  const bool in_steps = puzzle.hasty && puzzle.wanted == 1;
  for (auto first = searches_.begin(), end = first; end != searches_.end(); first = end) {
    while (end != searches_.end() && (!in_steps || (*end)->cost() == (*first)->cost())) ++end;
    run_rounds({first, end}, puzzle, helpers, all);
    if (first == searches_.begin() && puzzle.hasty && !all.is_convincing())
      all.offer(plain_, puzzle.sample);
    if (end != searches_.end() && can_spare((*end)->cost(), all)) break;
  }
  return std::move(all).finish();
}

// Rankings are merged in the order of the tasks, not in that of their finishing.
void Cracker::run_rounds(std::span<const std::unique_ptr<Search>> searches, const Puzzle& puzzle,
                         const Helpers& helpers, Ranking& all) const {
  struct Assignment {
    const Search* search;
    Task task;
    Ranking ranking;
  };
  for (std::size_t round = 0;; ++round) {
    std::vector<Assignment> work;
    if (round == 0) work.reserve(searches.size());
    for (const auto& search : searches) {
      for (std::size_t number = 0, count = search->tasks(round, all); number < count; ++number)
        work.push_back({search.get(), {puzzle, round, number, helpers}, Ranking(puzzle)});
    }
    if (work.empty()) return;

    helpers.share(work.size(), [&](std::size_t i) {
      if (!helpers.stop.stop_requested()) work[i].search->run(work[i].task, work[i].ranking);
    });
    if (helpers.stop.stop_requested()) throw Stopped();
    for (Assignment& done : work) all.merge(std::move(done.ranking));
  }
}

// The body is cracked on its own, so the title cannot vouch for it.
void Cracker::try_title(const Puzzle& whole, std::vector<Candidate>& best,
                        const Helpers& helpers) const {
  const std::string title(title_of(whole).text);
  if (title.empty()) return;
  const bool has_crib = crib_ && crib_->find(title);
  const Puzzle body{whole.text.substr(title.size()), context_.model,
                    has_crib ? nullptr : whole.crib};
  std::vector<Candidate> below = find(body, helpers);
  if (below.empty() || below[0].plaintext == body.sample) return;

  if (!best.empty()) {
    const std::string plaintext = (title + below[0].plaintext).substr(0, kCrackSample);
    const double gain = best[0].key_bits + read(*whole.model, best[0].plaintext).bits -
                        (kTitleBits + below[0].key_bits + read(*whole.model, plaintext).bits);
    // A guess is no reason to give up an answer.
    if (plaintext == best[0].plaintext || (below[0].is_doubtful() && !best[0].is_doubtful()))
      return;
    Candidate& winner = gain > 0 ? below[0] : best[0];
    const bool was_sure = !winner.is_doubtful();
    winner.confidence *= confidence_against(std::exp2(-std::abs(gain)));
    if (was_sure && winner.is_doubtful())
      winner.doubt = {"the first lines may be plain or not; --header N tells"};
    if (gain <= 0) return;
  }
  const std::size_t lines = std::ranges::count(title, '\n');
  for (Candidate& candidate : below) candidate.title_lines = lines;
  if (below[0].doubt.line > 0) below[0].doubt.line += lines;
  best = std::move(below);
}

}  // namespace untwist
