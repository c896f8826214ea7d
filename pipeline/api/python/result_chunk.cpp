#include "pipeline/api/python/result_chunk.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <new>

namespace untwist::python {
namespace {

using enum TextType::Layout;

/// Huge pages save most of the page faults that writing a large result would cause.
void request_huge_pages(char* block, std::size_t size) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (size < kHugePage) return;
  const std::size_t page_offset = reinterpret_cast<std::uintptr_t>(block) % getpagesize();
  madvise(block - page_offset, size + page_offset, MADV_HUGEPAGE);
}

}  // namespace

char* GrowingBytes::extend_bytes(std::size_t count) {
  if (size_ + count >= capacity_) {
    const std::size_t capacity = std::max(size_ + count + 1, 2 * capacity_);
    void* grown = std::realloc(data_.get(), capacity);
    if (grown == nullptr) throw std::bad_alloc();
    std::ignore = data_.release();
    data_.reset(static_cast<char*>(grown));
    capacity_ = capacity;
    request_huge_pages(data_.get(), capacity);
  }
  return data_.get() + std::exchange(size_, size_ + count);
}

ResultChunk::ResultChunk(TextType::Layout layout) : layout_(layout) {
  if (layout == offsets) *positions_.extend<std::int32_t>(1) = 0;
  if (layout == large_offsets) *positions_.extend<std::int64_t>(1) = 0;
}

std::size_t ResultChunk::append(std::span<const NullableText> results) {
  const std::size_t room = (layout_ == large_offsets ? INT64_MAX : INT32_MAX) - bytes_.size();
  const std::size_t inline_size = layout_ == views ? ArrowView::kLongestInline : 0;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (; count < results.size(); ++count) {
    const std::size_t size = results[count].value_or("").size();
    if (size > room - bytes) break;
    bytes += size > inline_size ? size : 0;
  }
  results = results.first(count);
  append_validity(results);
  if (layout_ == offsets) append_with_offsets<std::int32_t>(results, bytes);
  if (layout_ == large_offsets) append_with_offsets<std::int64_t>(results, bytes);
  if (layout_ == views) append_views(results, bytes);
  rows_ += count;
  byte_count_ = static_cast<std::int64_t>(bytes_.size());
  buffers_ = {validity_.data(), positions_.data(), bytes_.data(), &byte_count_};
  return count;
}

void ResultChunk::append_validity(std::span<const NullableText> results) {
  validity_.resize((rows_ + results.size() + 7) / 8, 0xFF);
  for (std::size_t i = 0, bit = rows_; i < results.size(); ++i, ++bit) {
    if (results[i]) continue;
    validity_[bit / 8] &= ~(1U << bit % 8);
    ++nulls_;
  }
}

template <typename Offset>
void ResultChunk::append_with_offsets(std::span<const NullableText> results, std::size_t bytes) {
  auto* end_offset = positions_.extend<Offset>(results.size());
  char* to = bytes_.extend<char>(bytes);
  for (const NullableText& result : results) {
    if (result) to += result->copy(to, result->size());
    *end_offset++ = static_cast<Offset>(to - bytes_.data());
  }
}

void ResultChunk::append_views(std::span<const NullableText> results, std::size_t bytes) {
  auto* next = positions_.extend<ArrowView>(results.size());
  char* to = bytes_.extend<char>(bytes);
  for (const NullableText& result : results) {
    const std::string_view text = result.value_or("");
    ArrowView& view = *next++ = {static_cast<std::int32_t>(text.size()), {}, 0, 0};
    if (view.size <= ArrowView::kLongestInline) {
      text.copy(view.inline_text(), text.size());
    } else {
      text.copy(view.prefix.data(), view.prefix.size());
      view.offset = static_cast<std::int32_t>(to - bytes_.data());
      to += text.copy(to, text.size());
    }
  }
}

ArrowArray ResultChunk::array() {
  ArrowArray array{};
  array.length = static_cast<std::int64_t>(rows_);
  array.null_count = static_cast<std::int64_t>(nulls_);
  array.n_buffers = layout_ == views ? 4 : 3;
  array.buffers = buffers_.data();
  return array;
}

}  // namespace untwist::python
