#include "stages/text/sampling.hpp"

#include <string>
#include <utility>

#include "stages/text/deferring.hpp"
#include "stages/text/selector.hpp"

namespace untwist {
namespace {

class Sampling final : public Deferring {
 public:
  Sampling(std::size_t size, ChooseBySample choose) : size_(size), choose_(std::move(choose)) {}

 private:
  std::size_t look_at(const Lines& lines, Results& results) override {
    gather(lines);
    complete_ ? conclude(results) : held_.add(lines, results);
    return complete_ ? 0 : lines.size();
  }

  void look_ahead(std::uint64_t size, Results& results) override {
    if (!takes(size)) conclude(results);
  }

  void conclude(Results& results) override {
    if (sample_.empty()) return;
    sample_.pop_back();
    choose(choose_(std::exchange(sample_, {})), results);
  }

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

  std::size_t size_;
  ChooseBySample choose_;
  LineFramer framer_;
  std::string sample_;
  bool complete_ = false;
};

}  // namespace

std::unique_ptr<Decoder> sampling(std::size_t size, ChooseBySample choose) {
  return std::make_unique<Sampling>(size, std::move(choose));
}

}  // namespace untwist
