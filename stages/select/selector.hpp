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

/// Leaves out the blanks around a message.
class TrimmingSelector final : public Selector {
 public:
  void select(Batch& batch) const override {
    for (Message& message : batch.messages()) {
      if (!is_trimmed(message.text)) [[unlikely]]
        message.text = trim(message.text);
    }
  }
  bool needs_each_line() const override { return true; }
};

/// The first two steps, for decoding, tallying and sampling alike: calls `visit` with each batch of
/// messages in `lines`. A batch has `key`, unless the framer finds one in the text.
template <typename Visit>
void for_each_batch(Lines lines, Framer& framer, const Selector& selector, const Key* key,
                    Visit visit) {
  Batch batch;
  batch.key = key;
  for (; !lines.empty(); batch.clear()) {
    batch.ascii = lines.ascii;
    lines = lines.from(framer.fill(lines, batch));
    selector.select(batch);
    visit(batch);
  }
  framer.keep_unfinished();
}

}  // namespace untwist
