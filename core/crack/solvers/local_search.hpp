// The last stage of every solver that cannot try all keys. The solver's own cost is only a guide,
// so the keys around its results get the full score. That corrects the last letters of a key, and
// shows which keys compete with it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/crack/solvers/anneal.hpp"

namespace untwist {

/// Returns the keys that are one move away from a key.
using Neighbours = std::function<std::vector<Arrangement>(const Arrangement&)>;

/// The neighbours in which two elements of the key are exchanged.
std::vector<Arrangement> exchanges(const Arrangement& key);

/// The neighbours in which one element of the key has another value below `values`.
std::vector<Arrangement> replacements(std::size_t values, const Arrangement& key);

class LocalSearch {
 public:
  using RankedKeys = std::multimap<double, Arrangement>;  ///< By their cost in bits.

  /// `bits` returns the full score of a key.
  LocalSearch(const Task& task, std::function<double(const Arrangement&)> bits)
      : task_(task), bits_(std::move(bits)) {}

  /// Scores `key`, unless it has been scored already.
  void visit(const Arrangement& key);

  /// Visits the first of `optima`, which are in order of cost, and those that are close to it.
  void visit(std::span<const Optimum> optima);

  /// Visits up to `most` neighbours of the best key, until that no longer changes. The solver's own
  /// `cost` chooses them. It also explores the keys that are close to the best, within a total of
  /// `budget` keys.
  void explore(const Neighbours& neighbours, const std::function<int(const Arrangement&)>& cost,
               std::size_t most = tuning::kScoredNeighbours, double budget = 0);

  const RankedKeys& visited() const { return visited_; }
  double best_bits() const { return visited_.begin()->first; }

 private:
  const Task& task_;
  std::function<double(const Arrangement&)> bits_;
  std::set<std::string> seen_;
  RankedKeys visited_;
  RankedKeys unexplored_;
};

}  // namespace untwist
