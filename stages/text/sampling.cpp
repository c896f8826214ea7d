#include "stages/text/sampling.hpp"

#include <atomic>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "stages/text/selector.hpp"

namespace untwist {
namespace {

class Sampling final : public Decoder {
 public:
  Sampling(std::size_t size, ChooseBySample choose) : size_(size), choose_(std::move(choose)) {}

  void decode(const Passage& passage, Results& results) override {
    if (!chosen_) {
      const auto& lines = std::get<Lines>(passage);
      gather(lines);
      if (!complete_) return hold(lines, results);
      release(results);
    }
    chosen_->decode(passage, results);
  }

  void await_line(std::uint64_t size, Results& results) override {
    if (!chosen_ && !takes(size)) release(results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    break_off(results);
    if (chosen_) chosen_->finish(last_line, results);
  }

  void break_off(Results& results) override {
    if (!chosen_ && !held_.empty()) release(results);
  }

  bool needs_each_line() const override { return !ready_ || chosen_->needs_each_line(); }

  std::uint64_t tally(const Passage& passage) const override {
    return ready_ ? chosen_->tally(passage) : kTooEarly;
  }

  std::unique_ptr<Decoder> split(const Passage& passage, std::uint64_t tally) override {
    if (!chosen_) return nullptr;
    return chosen_->split(passage, tally == kTooEarly ? chosen_->tally(passage) : tally);
  }

  InputState state() const override { return chosen_ ? chosen_->state() : InputState::reading; }

 private:
  /// The tally of a block that was scanned before the choice.
  static constexpr std::uint64_t kTooEarly = std::numeric_limits<std::uint64_t>::max();

  void gather(const Lines& lines) {
    for_each_batch(lines, framer_, Selector(), nullptr, [this](Batch& batch) {
      for (const Message& message : batch.messages()) {
        if (!complete_) add(message.text);
      }
    });
  }

  bool takes(std::uint64_t message_size) const {
    return sample_.size() <= size_ / 2 || message_size < size_ - sample_.size();
  }

  void add(std::string_view message) {
    const bool taken = takes(message.size());
    if (taken) sample_.append(message).push_back('\n');
    complete_ = !taken || sample_.size() >= size_;
  }

  void hold(const Lines& lines, const Results& results) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      held_.append(lines.slice(i, i + 1).text());
      ends_.push_back(held_.size());
    }
    if (results.muted) muted_ = ends_.size();
  }

  void release(Results& results) {
    sample_.pop_back();
    chosen_ = choose_(std::exchange(sample_, {}));
    ready_ = true;
    std::vector<const char*> bounds{held_.data()};
    for (const std::size_t end : ends_) bounds.push_back(held_.data() + end);
    const Lines held{bounds, 1};
    const bool muted = std::exchange(results.muted, true);
    if (muted_ > 0) chosen_->decode(held.slice(0, muted_), results);
    results.muted = muted;
    chosen_->decode(held.from(muted_), results);
  }

  std::size_t size_;
  ChooseBySample choose_;
  LineFramer framer_;
  std::string sample_;
  bool complete_ = false;
  Buffer held_;                    ///< The input's first lines,
  std::vector<std::size_t> ends_;  ///< and where each ends.
  std::size_t muted_ = 0;          ///< How many of them came with results that were muted.
  std::unique_ptr<Decoder> chosen_;
  std::atomic<bool> ready_ = false;  ///< Tells the scanning threads that `chosen_` is set for good.
};

}  // namespace

std::unique_ptr<Decoder> sampling(std::size_t size, ChooseBySample choose) {
  return std::make_unique<Sampling>(size, std::move(choose));
}

}  // namespace untwist
