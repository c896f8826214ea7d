#include "stages/crack/sampling.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "stages/decode/deferring_decoder.hpp"
#include "stages/decode/record_decoder.hpp"

namespace untwist {
namespace {

class SamplingDecoder : public DeferringDecoder {
 public:
  SamplingDecoder(SampleSize size, ChooseBySample choose)
      : size_(size), choose_(std::move(choose)) {}

  void decode(const LineRange& range, Results& results) override {
    if (as_text(range).lines > 0) has_new_text_ = true;
    DeferringDecoder::decode(range, results);
  }

 protected:
  bool takes(std::uint64_t message_size) const {
    return lacks_messages() || sample_.size() <= size_.bytes / 2 ||
           sample_.size() + message_size < size_.bytes;
  }

  void add(std::string_view message) {
    const bool taken = !complete_ && takes(message.size());
    if (taken) append_to_sample(sample_, message);
    if (taken) ++(message.empty() ? empty_messages_ : messages_);
    complete_ = !taken || (sample_.size() >= size_.bytes && !lacks_messages());
    if (complete_ && widen() && !taken) add(message);
  }

  /// Offers the complete first sample to `choose_`. If that declines, raises the sample size and
  /// returns true, and sampling continues.
  bool widen() {
    if (size_.widened <= size_.bytes) return false;
    by_first_ = choose_(text(), SampleStage::first);
    if (by_first_) return false;
    size_.bytes = size_.widened;
    complete_ = false;
    return true;
  }

  void conclude(Results& results) override {
    if (sample_.empty()) return;
    std::unique_ptr<Decoder> decoder =
        by_first_ ? std::move(by_first_)
                  : choose_(text(), complete_ ? SampleStage::final : SampleStage::whole);
    sample_ = std::string();
    choose(std::move(decoder), results);
  }

  ReadTimeout wait_to_choose(const InputGap& gap, Results& results) override {
    if (gap.cause == InputGap::Cause::timed_out) try_to_start(results);
    if (has_new_text_) return flowing_ ? std::chrono::milliseconds(0) : kPause;
    return flowing_ || has_asked_ ? ReadTimeout() : kLongPause - kPause;
  }

  std::string sample_;
  bool complete_ = false;

 private:
  static constexpr std::chrono::milliseconds kPause{250};
  static constexpr std::chrono::milliseconds kLongPause{1000};
  static constexpr std::size_t kHuge = 8 << 20;

  std::string_view text() const { return {sample_.data(), sample_.size() - 1}; }

  // Empty lines are buffered too, so their number must also be limited.
  bool lacks_messages() const {
    return messages_ < size_.messages && empty_messages_ < size_.bytes &&
           (messages_ < 2 || sample_.size() < kHuge);
  }

  /// Called when a live input pauses. Tries to choose a decoder from the text received so far.
  void try_to_start(Results& results) {
    if (!std::exchange(has_new_text_, false)) {
      has_asked_ = true;
      return results.report(
          {Severity::warning, 0, "more text is needed to be sure of the key; waiting for it"});
    }
    if (sample_.empty()) return;
    if (size_.bytes == size_.widened) return conclude(results);
    const bool interim = messages_ < size_.messages;
    std::unique_ptr<Decoder> decoder =
        choose_(text(), interim ? SampleStage::interim : SampleStage::early);
    if (!decoder) return;
    if (interim)
      held_.replay(results, [&](const Lines& lines) { decoder->decode(lines, results); });
    flowing_ = true;
    if (!interim || decoder->state() == InputState::aborted) choose(std::move(decoder), results);
  }

  SampleSize size_;
  ChooseBySample choose_;
  std::unique_ptr<Decoder> by_first_;
  std::size_t messages_ = 0;
  std::size_t empty_messages_ = 0;
  bool has_new_text_ = true;  ///< Whether text has arrived since the last pause.
  bool has_asked_ = false;    ///< Whether the warning that more text is needed has been given.
  bool flowing_ = false;      ///< Whether output has begun, after which it must not stall.
};

class LineSamplingDecoder final : public SamplingDecoder {
 public:
  using SamplingDecoder::SamplingDecoder;

 private:
  std::size_t look_at(const Lines& lines, Results& results) override {
    for (std::size_t i = 0; i < lines.size() && !complete_; ++i) add(lines[i]);
    complete_ ? conclude(results) : held_.add(lines, results);
    return complete_ ? 0 : lines.size();
  }

  // There is no need to wait for the rest of a line that is already too long for the sample.
  ReadTimeout wait_to_choose(const InputGap& gap, Results& results) override {
    const std::size_t size = gap.partial.size();
    if (size == 0 || takes(size) || (widen() && takes(size)))
      return SamplingDecoder::wait_to_choose(gap, results);
    conclude(results);
    return std::nullopt;
  }
};

class FieldSamplingDecoder final : public SamplingDecoder {
 public:
  FieldSamplingDecoder(SampleSize size, ChooseBySample choose,
                       std::shared_ptr<const FieldSelector> field_selector)
      : SamplingDecoder(size, std::move(choose)),
        field_selector_(std::move(field_selector)),
        framer_(field_selector_->framer()),
        keyless_(std::make_unique<RecordDecoder>(
            RecordDecoder::Settings{&field_selector_->kernels(), field_selector_})) {}

 private:
  /// The limit on the bytes that are buffered while waiting for more fields.
  static constexpr std::uint64_t kMaxHeld = 8 << 20;
  static constexpr std::uint64_t kCostOfALine = 16;

  std::size_t look_at(const Lines& lines, Results& results) override {
    for_each_batch(lines, *framer_, *field_selector_, [&](Batch& batch) {
      results.match_stats.add(batch.fields.match_stats);
      for (std::size_t i = 0; i < batch.records().size() && !complete_; ++i)
        gather(batch.records()[i], batch.messages_of(i));
    });
    held_.add(lines, results);
    held_.release(first_needed_, results,
                  [&](const Lines& early) { keyless_->decode(early, results); });
    if (complete_ || framer_->state() == InputState::aborted) conclude(results);
    return lines.size();
  }

  void gather(const Record& record, std::span<const Message> messages) {
    if (sample_.empty()) first_needed_ = record.line;
    for (const Message& message : messages) add(message.text);
    if (!sample_.empty()) held_size_ += without_cr(record.text).size() + kCostOfALine;
    complete_ |= held_size_ > kMaxHeld;
  }

  void conclude(Results& results) override {
    sample_.empty() ? choose(std::move(keyless_), results) : SamplingDecoder::conclude(results);
  }

  std::shared_ptr<const FieldSelector> field_selector_;
  std::unique_ptr<Framer> framer_;
  std::unique_ptr<Decoder> keyless_;  ///< Copies the records before the first message.
  std::uint64_t first_needed_ = 0;    ///< No line before this one has a message.
  std::uint64_t held_size_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> sampling(SampleSize size, ChooseBySample choose,
                                  std::shared_ptr<const FieldSelector> field_selector) {
  if (field_selector)
    return std::make_unique<FieldSamplingDecoder>(size, std::move(choose),
                                                  std::move(field_selector));
  return std::make_unique<LineSamplingDecoder>(size, std::move(choose));
}

// A line ending inside a message must not restart the key, so it is replaced with a tab. A tab
// advances the key by the same amount, and is not in any alphabet either.
void append_to_sample(std::string& sample, std::string_view message) {
  const std::size_t start = sample.size();
  sample.append(message);
  for (std::size_t at = start; (at = sample.find('\n', at)) != std::string::npos;)
    sample[at] = '\t';
  sample.push_back('\n');
}

}  // namespace untwist
