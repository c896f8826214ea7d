// The interface of one cipher's key search, which is split into tasks that can run on any thread.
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
  KeyOptions known{};  ///< The key options that the user gave. The others are searched for.
  std::optional<std::string> crib{};
  std::size_t min_key_length = 1;
  std::size_t max_key_length = 32;
  bool fixes_key_length = false;  ///< If true, at least one chosen cipher must have a key length.
  std::size_t wanted = 1;         ///< How many candidates to find.
  /// The messages are fields, so by default the key restarts with each message.
  bool on_fields = false;
  bool finds_title = false;  ///< The first lines may be plaintext while the rest is encrypted.
  bool only_lines = false;   ///< No message is longer than a line.
  bool per_line = false;     ///< Each line is cracked separately, so there will be many texts.
  bool one_step = false;     ///< A layer may contain only plaintext, and no further cipher.
  /// Whether to try unlikely keys when no likely key gives a confident result.
  bool widens = true;
  std::size_t effort = 1;  ///< Multiplies the budget of a search that cannot try all keys.
};

struct SearchContext {
  const Cipher* cipher;
  SearchOptions options;
  const LanguageModel* model;
  const Kernels* kernels;
  double bits = 0;  ///< The cost of specifying any `known` option that was guessed.
  /// The user did not name the cipher, so the search may skip a text that does not look like that
  /// cipher's output.
  bool is_guess = false;
};

/// One unit of a search's work. The keys that a task offers must depend only on the first three
/// members, so that the result is the same on any number of threads. A task that needs random
/// numbers therefore uses a fixed seed.
struct Task {
  const Puzzle& puzzle;
  std::size_t round;
  std::size_t number;  ///< The task's index within its search and round.
  /// A long task checks `executor.stop` periodically and returns early on request. It may also use
  /// the executor to parallelize its own work.
  const Executor& executor;
};

/// A search is immutable after construction, and can be used for any number of texts.
class Search {
 public:
  /// The first four values are for the fast searches. These run together, except in fast mode,
  /// where they run in order of cost and stop early if possible. The expensive searches run one at
  /// a time, on the whole text.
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

  /// Returns the number of tasks in `round`, given what all searches found in earlier rounds.
  virtual std::size_t tasks(std::size_t round, const Ranking& /*so_far*/) const {
    return round == 0 ? 1 : 0;
  }

  /// Offers plausible keys to `ranking`, which is private to the task.
  virtual void run(const Task& task, Ranking& ranking) const = 0;
};

/// A search that consists of one task and needs no setup.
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

/// Creates a `SimpleSearch`. This factory has the signature that `Cipher::search` requires.
template <SimpleSearch::Run Function, Search::Cost Cost>
std::unique_ptr<Search> simple_search(const SearchContext& context) {
  return std::make_unique<SimpleSearch>(context, Function, Cost);
}

}  // namespace untwist
