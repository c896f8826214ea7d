#include "stages/read/lookahead.hpp"

#include "core/error.hpp"

namespace untwist {

std::string_view Lookahead::peek(std::size_t size) {
  constexpr std::size_t kStep = 4096;
  while (start_.size() < size && !ended_) {
    try {
      const std::size_t count = source_->read({start_.room(kStep), kStep});
      start_.resize(start_.size() + count);
      ended_ = count == 0;
    } catch (const Failure&) {
      failure_ = std::current_exception();
      ended_ = true;
    }
  }
  return start_.view();
}

void Lookahead::forget() {
  handed_out_ = start_.size();
  ended_ = false;
  failure_ = nullptr;
}

std::size_t Lookahead::read(std::span<char> out) {
  const std::size_t count = start_.view().copy(out.data(), out.size(), handed_out_);
  handed_out_ += count;
  if (count > 0) return count;
  if (failure_) std::rethrow_exception(failure_);
  return ended_ ? 0 : source_->read(out);
}

}  // namespace untwist
