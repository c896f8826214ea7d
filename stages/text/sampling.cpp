#include "stages/text/sampling.hpp"

#include <algorithm>
#include <utility>

#include "stages/text/deferring.hpp"
#include "stages/text/record_decoder.hpp"

namespace untwist {
namespace {

class Sampling : public Deferring {
 public:
  Sampling(std::size_t size, ChooseBySample choose) : size_(size), choose_(std::move(choose)) {}

 protected:
  bool takes(std::uint64_t message_size) const {
    return sample_.size() <= size_ / 2 || message_size < size_ - sample_.size();
  }

  void add(std::string_view message) {
    const bool taken = !complete_ && takes(message.size());
    if (taken) append_to_sample(sample_, message);
    complete_ = !taken || sample_.size() >= size_;
  }

  void conclude(Results& results) override {
    if (sample_.empty()) return;
    sample_.pop_back();
    choose(choose_(std::exchange(sample_, {})), results);
  }

  std::string sample_;
  bool complete_ = false;

 private:
  std::size_t size_;
  ChooseBySample choose_;
};

class LineSampling final : public Sampling {
 public:
  using Sampling::Sampling;

 private:
  std::size_t look_at(const Lines& lines, Results& results) override {
    for (std::size_t i = 0; i < lines.size() && !complete_; ++i) add(lines[i]);
    complete_ ? conclude(results) : held_.add(lines, results);
    return complete_ ? 0 : lines.size();
  }

  void look_ahead(std::uint64_t size, Results& results) override {
    if (!takes(size)) conclude(results);
  }
};

class PartSampling final : public Sampling {
 public:
  PartSampling(std::size_t size, ChooseBySample choose, std::shared_ptr<const Picker> picker)
      : Sampling(size, std::move(choose)),
        picker_(std::move(picker)),
        framer_(picker_->framer()),
        keyless_(std::make_unique<RecordDecoder>(RecordDecoder::Settings{
            .kernels = &picker_->kernels(), .selector = picker_, .watched = false})) {}

  void finish_crlf(Results& results) override {
    if (!held_.empty() && framer_->is_within_record()) framer_->finish_crlf();
    Sampling::finish_crlf(results);
  }

 private:
  /// No more memory than this is spent on waiting for the next part.
  static constexpr std::uint64_t kMostHeld = 8 << 20;
  static constexpr std::uint64_t kCostOfALine = 16;

  std::size_t look_at(const Lines& lines, Results& results) override {
    for_each_batch(lines, *framer_, *picker_, nullptr, [&](Batch& batch) {
      results.yield.has_part |= batch.parts.yield.has_part;
      for (std::size_t i = 0; i < batch.records().size() && !complete_; ++i)
        gather(batch.records()[i], batch.messages_of(i));
    });
    held_.add(lines, results);
    held_.release(first_needed_, results,
                  [&](const Lines& early) { keyless_->decode(early, results); });
    if (complete_ || framer_->state() == InputState::over) conclude(results);
    return lines.size();
  }

  void gather(const Record& record, std::span<const Message> messages) {
    if (sample_.empty()) first_needed_ = record.line;
    for (const Message& message : messages) add(message.text);
    if (!sample_.empty()) held_size_ += without_cr(record.text).size() + kCostOfALine;
    complete_ |= held_size_ > kMostHeld;
  }

  void conclude(Results& results) override {
    sample_.empty() ? choose(std::move(keyless_), results) : Sampling::conclude(results);
  }

  std::shared_ptr<const Picker> picker_;
  std::unique_ptr<Framer> framer_;
  std::unique_ptr<Decoder> keyless_;  ///< For the records before the first message.
  std::uint64_t first_needed_ = 0;    ///< No line before this one has a message.
  std::uint64_t held_size_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> sampling(std::size_t size, ChooseBySample choose,
                                  std::shared_ptr<const Picker> picker) {
  if (picker) return std::make_unique<PartSampling>(size, std::move(choose), std::move(picker));
  return std::make_unique<LineSampling>(size, std::move(choose));
}

// A line end inside a message does not start the key again. A tab moves it as far, and is in no
// alphabet either.
void append_to_sample(std::string& sample, std::string_view message) {
  const std::size_t start = sample.size();
  sample.append(message);
  std::replace(sample.begin() + start, sample.end(), '\n', '\t');
  sample.push_back('\n');
}

}  // namespace untwist
