// What the scheduler knows of an input: the stages that each of its chunks goes through.
#pragma once

#include "stages/chunk.hpp"

namespace untwist {

/// The stages stand in the order in which a chunk meets them. An exception from one ends the run.
class Flow {
 public:
  virtual ~Flow() = default;

  /// Whether `fetch` may wait for ever. Such a flow is read outside the pool, and only in its turn.
  virtual bool is_live() const = 0;

  /// Under the scheduler's lock: gives `chunk` a block for `scan` to read, if there is one.
  virtual bool reserve(Chunk& chunk) = 0;
  /// Otherwise, one at a time: reads the next block, and sets `chunk.ending`.
  virtual void fetch(Chunk& chunk) = 0;

  /// In parallel.
  virtual void scan(Chunk& chunk) = 0;
  /// In order. Sets `chunk.last`, at the latest where the input ends.
  virtual void assemble(Chunk& chunk) = 0;
  /// In parallel.
  virtual void decode(Chunk& chunk) = 0;

  /// Whether `chunk` may be written while earlier flows are unfinished.
  virtual bool may_overtake(const Chunk& chunk) const = 0;
  /// In order.
  virtual void write(Chunk& chunk) = 0;

  /// Once, after all chunks, and without the scheduler's lock: frees what the destructor would
  /// otherwise free under it.
  virtual void close() = 0;
};

}  // namespace untwist
