// The search for a keyword, each of whose symbols shifts one column of the text. It ranks each
// combination of key length and stepping by letter frequencies alone, and then solves the most
// likely few.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/crack/framing.hpp"
#include "core/crack/solvers/periodic/shifts.hpp"
#include "core/crack/stepping.hpp"

namespace untwist {

/// By default, the cipher adds the repeated keyword to the text, or subtracts the text from it if
/// `is_inverted` is set. A cipher that differs overrides the virtual functions.
class PeriodicSearch : public Search {
 public:
  /// If the text cannot distinguish two `steppings`, the earlier one is used.
  PeriodicSearch(const SearchContext& context, std::vector<Stepping> steppings,
                 bool is_inverted = false, double milliseconds = 1);

  void run(const Task& task) const final;

 protected:
  /// Returns the constraints on a key of `length`, or none if there is no such key.
  virtual std::vector<KeyConstraints> forms(std::size_t length) const;

  /// Changes the `cells` of a text for keys of `length`. `moves` is as in `Tokens::moves`.
  virtual void rewrite(std::span<Cell> /*cells*/, std::span<const std::uint32_t> /*moves*/,
                       std::size_t /*length*/) const {}

  /// Offers the key with the shifts `key`, and returns what `Task::offer` does.
  virtual double offer(const Task& task, const Stepping& stepping,
                       std::span<const Shift> key) const;

  /// Returns the keyword for `key`, with its cost.
  FoundKey keyword(const Stepping& stepping, std::span<const Shift> key) const;

  /// Returns the shortest key that repeats to `key`. For example, `abab` reduces to `ab`.
  std::span<const Shift> shortest_period(std::span<const Shift> key) const;

  const Alphabet alphabet_;
  const ShiftTable shifts_;

 private:
  class Attempt;

  std::vector<Stepping> steppings_;
  bool is_inverted_;
};

}  // namespace untwist
