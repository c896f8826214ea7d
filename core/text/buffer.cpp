#include "core/text/buffer.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace untwist {

void Buffer::remove_prefix(std::size_t count) {
  if (count == 0) return;
  std::memmove(data(), data() + count, size_ - count);
  resize(size_ - count);
}

void Buffer::clear(std::size_t usual) {
  constexpr std::size_t kAlwaysKept = 1 << 20;
  if (capacity_ > std::max(kAlwaysKept, 4 * usual)) *this = Buffer();
  resize(0);
}

void Buffer::reallocate(std::size_t needed) {
  constexpr std::size_t kPage = 4096;
  const std::size_t alignment = needed > kPage * 4 ? kPage : alignof(std::max_align_t);
  // The next block's results may be a little longer. If the buffer had to grow for those, its old
  // memory would stay resident in the heap.
  const std::size_t wanted = needed + std::min<std::size_t>(needed / 4, 64 << 10);
  const std::size_t capacity = (std::max(wanted, 2 * capacity_) / alignment + 1) * alignment;
  std::unique_ptr<char, Free> larger(static_cast<char*>(std::aligned_alloc(alignment, capacity)));
  if (!larger) throw std::bad_alloc();
  view().copy(larger.get(), size_);
  data_ = std::move(larger);
  capacity_ = exposed_ = capacity;
}

}  // namespace untwist
