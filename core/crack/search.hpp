// The search for one cipher's key, as tasks that any threads may share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/crack/ranking.hpp"
#include "core/executor.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

struct SearchOptions {
  KeyOptions known{};  ///< What the user has said; the rest is searched for.
  std::optional<std::string> crib{};
  std::size_t min_key_length = 1;
  std::size_t max_key_length = 32;
  bool fixes_key_length = false;  ///< Then some cipher has to have one.
  std::size_t wanted = 1;         ///< How many candidates to find.
  /// The messages are fields, so a key starts again with each one unless it is told not to.
  bool on_fields = false;
  bool finds_title = false;  ///< The first lines may be plain, and the rest not.
  bool only_lines = false;   ///< No message is longer than a line.
  bool per_line = false;     ///< There will be a great many texts.
  bool one_step = false;     ///< A layer may hide only plain text.
  bool widens = true;        ///< Unlikely keys are tried where no likely one convinces.
  std::size_t effort = 1;    ///< Multiplies the budget of a search that cannot try all keys.
};

struct SearchContext {
  const Cipher* cipher;
  SearchOptions options;
  const LanguageModel* model;
  const Kernels* kernels;
  double bits = 0;  ///< What it takes to name any `known` option that was only a guess.
  /// Nobody has named the cipher, so a text that does not look like its work may be passed over.
  bool is_guess = false;
};

/// What a task offers depends on the first three members alone, so the answer is the same on any
/// number of threads. So one that needs random numbers gives them a fixed seed.
struct Task {
  const Puzzle& puzzle;
  std::size_t round;
  std::size_t number;  ///< Within its search and round.
  /// A long task looks at their `stop` now and then, and gives up. It may share its own work.
  const Executor& executor;
};

/// It is set up once, never changes, and serves any number of texts.
class Search {
 public:
  /// The first four are the quick ones. They run together, unless the puzzle is hasty: then they go
  /// in turn, and stop when they can. The others go one search at a time, on all of a text.
  enum class Cost : std::uint8_t {
    slight,
    moderate,
    high,
    very_high,
    sifting,
    short_climb,
    climb,
    long_climb
  };

  virtual ~Search() = default;

  virtual Cost cost() const { return Cost::moderate; }
  bool is_quick() const { return cost() <= Cost::very_high; }

  /// How many tasks it has in this round, given what all searches found in the earlier ones.
  virtual std::size_t tasks(std::size_t round, const Ranking& /*so_far*/) const {
    return round == 0 ? 1 : 0;
  }

  /// Offers plausible keys to `ranking`, which is the task's own.
  virtual void run(const Task& task, Ranking& ranking) const = 0;
};

/// A search that is one task, with nothing to set up.
class SimpleSearch final : public Search {
 public:
  using Run = void (*)(const SearchContext& context, const Task& task, Ranking& ranking);

  SimpleSearch(SearchContext context, Run function, Cost cost = Cost::moderate)
      : context_(std::move(context)), run_(function), cost_(cost) {}
  Cost cost() const override { return cost_; }
  void run(const Task& task, Ranking& ranking) const override { run_(context_, task, ranking); }

 private:
  SearchContext context_;
  Run run_;
  Cost cost_;
};

/// As a `Cipher` names its search.
template <SimpleSearch::Run Function, Search::Cost Cost>
std::unique_ptr<Search> simple_search(const SearchContext& context) {
  return std::make_unique<SimpleSearch>(context, Function, Cost);
}

}  // namespace untwist
