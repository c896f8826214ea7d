#include "stages/text/held_lines.hpp"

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

void HeldLines::finish_crlf() {
  text_.append("\n");
  ++ends_.back();
}

void HeldLines::release(std::uint64_t end, Results& results,
                        const std::function<void(const Lines&)>& take) {
  if (empty() || end <= first_number_) return;
  const std::size_t count = std::min<std::uint64_t>(end - first_number_, ends_.size());
  std::vector<const char*> bounds{text_.data()};
  for (std::size_t i = 0; i < count; ++i) bounds.push_back(text_.data() + ends_[i]);
  const Lines lines{bounds, first_number_};
  const std::size_t muted = std::min(muted_, count);
  const bool was_muted = std::exchange(results.muted, true);
  if (muted > 0) take(lines.slice(0, muted));
  results.muted = was_muted;
  if (muted < count) take(lines.from(muted));

  const std::size_t size = lines.text().size();
  text_.remove_prefix(size);
  ends_.erase(ends_.begin(), ends_.begin() + count);
  for (std::size_t& later : ends_) later -= size;
  first_number_ += count;
  muted_ -= muted;
}

}  // namespace untwist
