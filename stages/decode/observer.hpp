// The interface through which a check observes the work of a `RecordDecoder`.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/recipe/recipe_runner.hpp"
#include "stages/format/results.hpp"
#include "stages/split/batch.hpp"

namespace untwist {

/// Messages that have just been transformed, but have not been formatted yet.
struct Observation {
  Batch* batch;                ///< Null if a whole range of lines was transformed as one message.
  const RecipeRunner& runner;  ///< Provides each step's key and messages.
  std::string_view results;    ///< Each result is followed by one separator byte.
};

/// An observer may report diagnostics, but does not change any result.
class Observer {
 public:
  virtual ~Observer() = default;

  /// While this is true, the decoder is not split, and each batch holds at most one record.
  virtual bool needs_each_record() const { return false; }
  /// While this is false, the decoder is not split.
  virtual bool can_split() const { return !needs_each_record(); }
  /// Called with each line range before any of its messages is observed.
  virtual void enter(const LineRange& /*range*/) {}
  virtual void observe(const Observation& seen, Results& results) = 0;
  virtual void finish(Results& results) = 0;
  /// Advances past `range`, and returns an observer for that range, or null if it needs none.
  virtual std::unique_ptr<Observer> split(const LineRange& /*range*/) { return nullptr; }
};

using Observers = std::vector<std::unique_ptr<Observer>>;

inline Observers single_observer(std::unique_ptr<Observer> observer) {
  Observers observers;
  observers.push_back(std::move(observer));
  return observers;
}

}  // namespace untwist
