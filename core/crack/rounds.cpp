#include "core/crack/rounds.hpp"

#include <algorithm>
#include <utility>

namespace untwist {
namespace {

using Entries = std::span<const Roster::Entry>;

/// Whether the searches of cost `next` and above can be skipped. Keys over different alphabets can
/// give nearly the same plaintext, so the cheaper the next searches are, the stronger the result
/// must be to skip them.
bool can_spare(Search::Cost next, const Ranking& so_far) {
  const Candidate* best = so_far.best();
  if (best == nullptr || !so_far.is_convincing()) return false;
  if (best->score.is_plain_prose || next == Search::Cost::very_high) return true;
  return next == Search::Cost::high && best->keeps == Keeps::words;
}

// Rankings are merged in task order, not in order of completion.
void run_rounds(Entries searches, const Puzzle& puzzle, const Executor& executor, Ranking& all) {
  struct Assignment {
    const Search* search;
    Task task;
    Ranking ranking;
  };
  for (std::size_t round = 0;; ++round) {
    std::vector<Assignment> work;
    if (round == 0) work.reserve(searches.size());
    for (const auto& [cipher, search] : searches) {
      for (std::size_t number = 0, count = search->tasks(round, all); number < count; ++number)
        work.push_back({search.get(), {puzzle, round, number, executor}, Ranking(puzzle)});
    }
    if (work.empty()) return;

    executor.parallel_for_until_stopped(
        work.size(), [&](std::size_t i) { work[i].search->run(work[i].task, work[i].ranking); });
    for (Assignment& done : work) all.merge(std::move(done.ranking));
  }
}

std::vector<Candidate> rank(Entries searches, const Puzzle& puzzle, const Proposal* plain,
                            const Executor& executor) {
  Ranking all(puzzle);
  const bool in_steps = puzzle.hasty && puzzle.wanted == 1;
  auto first = searches.begin();
  do {
    auto end = first;
    while (end != searches.end() && (!in_steps || end->search->cost() == first->search->cost()))
      ++end;
    run_rounds({first, end}, puzzle, executor, all);
    if (first == searches.begin() && plain != nullptr && !all.is_convincing())
      all.offer(*plain, puzzle.sample);
    first = end;
  } while (first != searches.end() && !can_spare(first->search->cost(), all));
  return std::move(all).finish();
}

}  // namespace

// Asking for more candidates widens the search. That must not change the best candidate, so the
// wider search supplies only the runners-up.
std::vector<Candidate> run_searches(Entries searches, const Puzzle& puzzle, const Proposal* plain,
                                    const Executor& executor) {
  if (puzzle.wanted == 1) return rank(searches, puzzle, plain, executor);
  Puzzle narrow = puzzle;
  narrow.wanted = 1;
  std::vector<Candidate> best = rank(searches, narrow, plain, executor);
  if (best.empty()) return best;
  for (Candidate& other : rank(searches, puzzle, plain, executor)) {
    if (best.size() < puzzle.wanted && other.plaintext != best[0].plaintext)
      add_runner_up(best, std::move(other));
  }
  return best;
}

}  // namespace untwist
