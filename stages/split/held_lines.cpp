#include "stages/split/held_lines.hpp"

#include <algorithm>
#include <utility>

namespace untwist {

void HeldLines::add(const Lines& lines, const Results& results) {
  if (empty()) first_number_ = lines.first_number;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text_.append(lines.slice(i, i + 1).text());
    ends_.push_back(text_.size());
  }
  if (results.muted) muted_ = ends_.size();
}

void HeldLines::release(std::uint64_t end, Results& results, const Take& take) {
  if (empty() || end <= first_number_) return;
  const std::size_t count = std::min<std::uint64_t>(end - first_number_, ends_.size());
  give(count, results, take);

  const std::size_t size = ends_[count - 1];
  text_.remove_prefix(size);
  ends_.erase(ends_.begin(), ends_.begin() + count);
  for (std::size_t& later : ends_) later -= size;
  first_number_ += count;
  muted_ -= std::min(muted_, count);
}

void HeldLines::replay(Results& results, const Take& take) {
  give(ends_.size(), results, take);
  muted_ = ends_.size();
}

void HeldLines::give(std::size_t count, Results& results, const Take& take) const {
  std::vector<const char*> bounds{text_.view().data()};
  for (std::size_t i = 0; i < count; ++i) bounds.push_back(text_.view().data() + ends_[i]);
  const Lines lines{bounds, first_number_};
  const std::size_t muted = std::min(muted_, count);
  const bool was_muted = std::exchange(results.muted, true);
  if (muted > 0) take(lines.slice(0, muted));
  results.muted = was_muted;
  if (muted < count) take(lines.from(muted));
}

}  // namespace untwist
