// The search for one cipher's key, as tasks that any threads may share.
#pragma once

#include <cstddef>
#include <memory>
#include <stop_token>
#include <string_view>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/search/ranking.hpp"

namespace untwist {

struct SearchContext {
  const Cipher* cipher;
  SearchOptions options;
  const LanguageModel* model;
  const Kernels* kernels;
};

/// What a task offers depends on the first three members alone, so the answer is the same on any
/// number of threads. One that needs chance seeds it with its round and number.
struct Task {
  std::string_view text;  ///< Lines parted by LF. The last may be very long.
  std::size_t round;
  std::size_t number;           ///< Within its search and round.
  const std::stop_token& stop;  ///< A long task looks at it now and then, and gives up.
};

/// It is set up once, never changes, and serves any number of texts.
class Search {
 public:
  virtual ~Search() = default;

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
  using Run = void (*)(const SearchContext& context, std::string_view text, Ranking& ranking);

  SimpleSearch(SearchContext context, Run function)
      : context_(std::move(context)), run_(function) {}
  void run(const Task& task, Ranking& ranking) const override {
    run_(context_, task.text, ranking);
  }

 private:
  SearchContext context_;
  Run run_;
};

}  // namespace untwist
