// The scheduler's interface to an input: the stages that each of its chunks goes through.
#pragma once

#include <memory>

#include "stages/chunk.hpp"

namespace untwist {

/// The stages are declared in the order in which a chunk passes through them. An exception from any
/// stage ends the run.
class Flow {
 public:
  virtual ~Flow() = default;

  /// Whether `fetch` may block indefinitely. A live flow is read outside the thread pool, and only
  /// after all earlier flows have finished.
  virtual bool is_live() const = 0;

  /// Assigns `chunk` a block for `find_lines` to read, and returns false if there is no such block.
  /// Called under the scheduler's lock.
  virtual bool reserve(Chunk& chunk) = 0;
  /// Reads the next block and sets `chunk.ending`. Called if `reserve` returned false, for one
  /// chunk at a time.
  virtual void fetch(Chunk& chunk) = 0;
  /// Returns a flow that comes directly after this one and continues to read the same stream, or
  /// null. Called once, under the scheduler's lock, after the last call of `fetch`.
  virtual std::unique_ptr<Flow> successor() { return nullptr; }

  /// Reads the block if it was only reserved, and finds its line endings. Runs on several chunks in
  /// parallel.
  virtual void find_lines(Chunk& chunk) = 0;
  /// Runs on one chunk at a time, in input order. Sets `chunk.last` on the chunk where the input
  /// ends, or on an earlier one.
  virtual void assemble(Chunk& chunk) = 0;
  /// Runs on several chunks in parallel.
  virtual void decode(Chunk& chunk) = 0;

  /// Whether `chunk` may be written while earlier flows are unfinished.
  virtual bool may_overtake(const Chunk& chunk) const = 0;
  /// Runs on one chunk at a time, in input order.
  virtual void write(Chunk& chunk) = 0;

  /// Called once, after all chunks, without the scheduler's lock. Releases the resources that the
  /// destructor would otherwise release while that lock is held.
  virtual void close() = 0;
};

}  // namespace untwist
