// A base class for decoders that handle one record at a time. Their work for each record is so
// expensive that the cost of framing, selecting, transforming and formatting is negligible.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>

#include "stages/decode/decoder.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

class PerRecordDecoder : public Decoder {
 public:
  void decode(const LineRange& range, Results& results) override {
    for_each_batch(std::get<Lines>(range), *framer_, *selector_,
                   [&](Batch& batch) { take_all(batch, results); });
  }

  void finish(std::uint64_t last_line, Results& results) override {
    Batch batch;
    framer_->finish(last_line, batch);
    selector_->select(batch);
    take_all(batch, results);
  }

  InputState state() const final { return framer_->state(); }

 protected:
  /// If `selector` is null, each whole line is a message.
  explicit PerRecordDecoder(std::shared_ptr<const Selector> selector)
      : selector_(selector ? std::move(selector) : std::make_shared<Selector>()),
        framer_(selector_->framer()) {}

  /// Passes `record` to `decoder` as a single line, even if it contains line endings.
  static void pass(const Record& record, Decoder& decoder, Results& results) {
    const std::string_view text = with_end(record.text);
    const std::array<const char*, 2> bounds{text.begin(), text.end()};
    decoder.decode(Lines{bounds, record.line}, results);
  }

  std::shared_ptr<const Selector> selector_;
  std::unique_ptr<Framer> framer_;

 private:
  /// Handles one record. `messages` is empty if the selector found the record to be malformed.
  virtual void take(const Record& record, std::span<const Message> messages, Results& results) = 0;

  void take_all(Batch& batch, Results& results) {
    results.match_stats.add(batch.fields.match_stats);
    for (std::size_t i = 0; i < batch.records().size() && !results.halted; ++i)
      take(batch.records()[i], batch.messages_of(i), results);
    for (InputDiagnostic& diagnostic : batch.diagnostics) results.report(std::move(diagnostic));
  }
};

}  // namespace untwist
