#include "stages/text/watch.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/search/ranking.hpp"

namespace untwist {
namespace {

class Watch final : public Framer {
 public:
  explicit Watch(std::unique_ptr<Framer> inner) : inner_(std::move(inner)) {}

  void finish(std::uint64_t last_line, Batch& batch) override {
    inner_->finish(last_line, batch);
    if (is_watching(batch)) conclude(batch, batch.remarks.begin());
  }

  std::unique_ptr<Framer> split(const Passage& passage, std::uint64_t tally) override {
    return done_ ? inner_->split(passage, tally) : nullptr;
  }

  void keep_unfinished() override { inner_->keep_unfinished(); }
  std::uint64_t tally(const Passage& passage) const override { return inner_->tally(passage); }
  InputState state() const override { return inner_->state(); }

 private:
  std::size_t take(const Lines& lines, Batch& batch) override {
    const std::size_t taken = inner_->fill(lines, batch);
    if (!is_watching(batch)) return taken;
    if (gather(batch)) {
      conclude(batch, batch.remarks.begin());
    } else if (batch.ends_key) {
      conclude(batch, batch.remarks.end());
    }
    return taken;
  }

  bool is_watching(const Batch& batch) {
    if (batch.key == nullptr) return false;
    done_ |= batch.key->review == nullptr;
    return !done_;
  }

  /// Returns whether the sample is complete.
  bool gather(Batch& batch) {
    // The guess may be right for all of the key but its end.
    const std::size_t enough = std::min(160 + 2 * batch.key->spelling.key->size(), kCrackSample);
    for (const Message& message : batch.messages()) {
      if (message.text.empty()) continue;
      sample_.append(message.text.substr(0, enough - sample_.size())).push_back('\n');
      if (sample_.size() >= enough) return true;
    }
    return false;
  }

  void conclude(Batch& batch, std::vector<Remark>::iterator place) {
    done_ = true;
    if (auto warning = batch.key->review(*batch.key, std::exchange(sample_, ""), english()))
      batch.remarks.insert(place, Remark{{Severity::warning, 0, std::move(*warning)}});
  }

  std::unique_ptr<Framer> inner_;
  std::string sample_;
  bool done_ = false;
};

}  // namespace

std::unique_ptr<Framer> watched(std::unique_ptr<Framer> framer) {
  return std::make_unique<Watch>(std::move(framer));
}

}  // namespace untwist
