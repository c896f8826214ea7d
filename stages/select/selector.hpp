// The second step: finds the messages in each record.
#pragma once

#include <memory>

#include "core/text/text.hpp"
#include "stages/split/framer.hpp"

namespace untwist {

/// This one takes all that the framer gives. It never changes, so all threads share one.
class Selector {
 public:
  virtual ~Selector() = default;

  /// The framer that finds its records, at the start of one.
  virtual std::unique_ptr<Framer> framer() const { return std::make_unique<LineFramer>(); }
  /// Narrows the batch's messages to what the cipher is to see.
  virtual void select(Batch& /*batch*/) const {}
  /// As `Decoder`'s.
  virtual bool needs_each_line() const { return false; }
};

/// Frames `lines` into records and selects their messages. `batch` is filled again and again, and
/// `visit` is called each time.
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
