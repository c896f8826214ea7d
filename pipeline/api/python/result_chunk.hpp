// Builds the buffers of one Arrow array of strings or binaries.
#pragma once

#include <array>
#include <cstdlib>
#include <memory>
#include <span>
#include <untwist/untwist.hpp>
#include <vector>

#include "pipeline/api/python/arrow.hpp"

namespace untwist::python {

/// Unlike `std::vector`, it leaves new bytes uninitialized, and grows without copying a large
/// block.
class GrowingBytes {
 public:
  const char* data() const { return data_.get(); }
  std::size_t size() const { return size_; }
  /// Appends room for `count` values, and returns a pointer to it.
  template <typename Value>
  Value* extend(std::size_t count) {
    return reinterpret_cast<Value*>(extend_bytes(count * sizeof(Value)));
  }

 private:
  char* extend_bytes(std::size_t count);

  std::unique_ptr<char, decltype(&std::free)> data_{nullptr, &std::free};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

class ResultChunk {
 public:
  explicit ResultChunk(TextType::Layout layout);

  std::size_t size() const { return rows_; }
  /// Appends as many of `results` as the layout's offsets can address, and returns their number.
  std::size_t append(std::span<const NullableText> results);
  /// Describes the chunk, which must stay alive and unchanged. The caller sets `release`.
  ArrowArray array();

 private:
  void append_validity(std::span<const NullableText> results);
  template <typename Offset>
  void append_with_offsets(std::span<const NullableText> results, std::size_t bytes);
  void append_views(std::span<const NullableText> results, std::size_t bytes);

  TextType::Layout layout_;
  std::size_t rows_ = 0;
  std::size_t nulls_ = 0;
  std::vector<std::uint8_t> validity_;
  GrowingBytes positions_;  ///< The offsets or the views.
  GrowingBytes bytes_;
  std::int64_t byte_count_ = 0;  ///< An array of views has the size of `bytes_` as a last buffer.
  std::array<const void*, 4> buffers_{};
};

}  // namespace untwist::python
