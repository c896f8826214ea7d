// The stage that finds the messages in each record.
#pragma once

#include <memory>

#include "core/text/text.hpp"
#include "stages/split/framer.hpp"

namespace untwist {

/// The base class leaves the framer's messages unchanged. A selector is immutable, so all threads
/// share one.
class Selector {
 public:
  virtual ~Selector() = default;

  /// Returns a new framer for this selector's records. It expects to start at a record boundary.
  virtual std::unique_ptr<Framer> framer() const { return std::make_unique<LineFramer>(); }
  /// Narrows the batch's messages to the text that the cipher should process.
  virtual void select(Batch& /*batch*/) const {}
  /// See `Decoder::needs_each_line`.
  virtual bool needs_each_line() const { return false; }
};

/// Groups `lines` into records and selects their messages. `batch` is refilled repeatedly, and
/// `visit` is called after each fill.
template <typename Visit>
void for_each_batch(Lines lines, Framer& framer, const Selector& selector, Batch& batch,
                    Visit visit) {
  for (; !lines.empty(); batch.clear()) {
    batch.ascii = lines.ascii;
    lines = lines.from(framer.fill(lines, batch));
    selector.select(batch);
    visit(batch);
  }
  framer.keep_unfinished();
}

template <typename Visit>
void for_each_batch(Lines lines, Framer& framer, const Selector& selector, Visit visit) {
  Batch batch;
  for_each_batch(lines, framer, selector, batch, visit);
}

}  // namespace untwist
