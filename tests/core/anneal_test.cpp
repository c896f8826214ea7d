#include "core/crack/solvers/anneal.hpp"
#include "core/language/built_in.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/crack/candidate_set.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

TEST(Anneal, FindsTheMinimumOfASimpleCost) {
  const auto distance = [](const Arrangement& key) {
    int sum = 0;
    for (int place = 0; const int number : key) sum += units(std::abs(number - place++));
    return sum;
  };
  Random random(1);
  const Optimum optimum =
      anneal(random_order(20, random), {20'000, 2, 0}, random, swap_two, distance);
  EXPECT_EQ(optimum.cost, 0);
  EXPECT_TRUE(std::ranges::is_sorted(optimum.key));
}

TEST(Anneal, NeedsAPositiveTemperatureToLeaveALocalOptimum) {
  const auto step = [](Arrangement& key, RandomDigits& /*digits*/) {
    key[0] = std::min(key[0] + 1, 2);
  };
  const auto cost = [](const Arrangement& key) { return units(std::array{1, 4, 0}[key[0]]); };
  Random random(1);
  EXPECT_EQ(anneal({0}, {1000, 0, 0}, random, step, cost).key[0], 0);
  EXPECT_EQ(anneal({0}, {1000, 3, 0}, random, step, cost).key[0], 2);
}

/// Returns the costs of the local optima that `best_of_runs` finds when run n ends with cost
/// `kCosts[n]`.
std::vector<int> costs_found(Budget budget, std::size_t effort, const Executor& executor = {}) {
  constexpr std::array kCosts{7, 5, 7, 6, 5, 3, 3, 3, 3, 1};
  const SearchContext context{all_ciphers()[0], {.effort = effort}, &english(), &plain_kernels};
  const Node node{""};
  CandidateSet candidates;
  const auto run = [&](std::size_t number, Random&) { return Optimum{{}, kCosts.at(number)}; };
  std::vector<int> costs;
  for (const Optimum& optimum : best_of_runs({context, node, candidates, executor}, budget, run))
    costs.push_back(optimum.cost);
  return costs;
}

TEST(Restarts, EndWhenRunsAgreeWhateverTheirOrder) {
  const Executor backwards{[](std::size_t count, const Executor::Work& work) {
    while (count > 0) work(--count);
  }};
  for (const Executor& executor : {Executor{}, backwards})
    EXPECT_EQ(costs_found({.runs = 10, .agreeing = 2}, 1, executor), (std::vector{5, 6, 7}));
}

TEST(Restarts, AreMultipliedByTheEffort) {
  EXPECT_EQ(costs_found({.runs = 3, .agreeing = 2}, 1), (std::vector{5, 7}));
  EXPECT_EQ(costs_found({.runs = 3, .agreeing = 2}, 3), (std::vector{3, 5, 6, 7}));
}

TEST(Restarts, ReportProgressAndHonorAStopRequest) {
  std::stop_source stop;
  std::vector<double> shares;
  const Executor executor{.stop = stop.get_token(), .progress = [&](SearchProgress progress) {
                            shares.push_back(progress.fraction);
                            if (shares.size() == 2) stop.request_stop();
                          }};
  EXPECT_THROW(costs_found({.runs = 4, .agreeing = 4}, 1, executor), Stopped);
  EXPECT_EQ(shares, (std::vector{0.25, 0.5}));
}

}  // namespace
}  // namespace untwist
