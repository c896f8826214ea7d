// The search for one cipher's key, as tasks that any threads may share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/search/ranking.hpp"

namespace untwist {

struct SearchOptions {
  KeyOptions known{};  ///< What the user has said; the rest is searched for.
  std::optional<std::string> crib{};
  std::size_t min_key_length = 1;
  std::size_t max_key_length = 32;
  bool fixes_key_length = false;  ///< Then some cipher has to have one.
  std::size_t wanted = 1;         ///< How many candidates to find.
  /// A key starts again with each message, unless it is told not to.
  bool usually_restarts = false;
  bool finds_title = false;  ///< The first lines may be plain, and the rest not.
};

struct SearchContext {
  const Cipher* cipher;
  SearchOptions options;
  const LanguageModel* model;
  const Kernels* kernels;
  double bits = 0;  ///< What it takes to name any `known` option that was only a guess.
};

/// What a task offers depends on the first three members alone, so the answer is the same on any
/// number of threads. One that needs chance seeds it with its round and number.
struct Task {
  const Puzzle& puzzle;
  std::size_t round;
  std::size_t number;           ///< Within its search and round.
  const std::stop_token& stop;  ///< A long task looks at it now and then, and gives up.
};

/// It is set up once, never changes, and serves any number of texts.
class Search {
 public:
  /// A hasty search goes through these in turn, and stops when it can.
  enum class Cost : std::uint8_t { slight, moderate, high, very_high };

  virtual ~Search() = default;

  virtual Cost cost() const { return Cost::moderate; }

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
  using Run = void (*)(const SearchContext& context, const Puzzle& puzzle, Ranking& ranking);

  SimpleSearch(SearchContext context, Run function)
      : context_(std::move(context)), run_(function) {}
  void run(const Task& task, Ranking& ranking) const override {
    run_(context_, task.puzzle, ranking);
  }

 private:
  SearchContext context_;
  Run run_;
};

}  // namespace untwist
