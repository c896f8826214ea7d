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

#include "core/crack/solvers/anneal.hpp"

namespace untwist {

/// Takes a neighbour of a key, and by how much its cost exceeds that key's.
using AddNeighbour = std::function<void(const Arrangement& neighbour, int extra_cost)>;

/// Calls `add` with each key that is one move away from `key`.
using Neighbours = std::function<void(Arrangement key, const AddNeighbour& add)>;

/// Returns the neighbourhood in which a move exchanges two elements of the key.
Neighbours exchanges(std::function<int(const Arrangement&)> cost);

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

  /// Visits up to `most` likely neighbours of the best key, until that no longer changes. It also
  /// explores the keys that are close to the best, within a total of `budget` keys.
  void explore(const Neighbours& neighbours, std::size_t most = tuning::kScoredNeighbours,
               double budget = 0);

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
