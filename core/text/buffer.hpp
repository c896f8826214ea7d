// A growable byte buffer that is always followed by the padding that the kernels need.
#pragma once

#include <sanitizer/asan_interface.h>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>

namespace untwist {

/// Kernels work on whole vectors, so they may read this many bytes past the end of their input,
/// and write as many past the end of their output.
inline constexpr std::size_t kPadding = 128;

/// Copies `text` in fixed-size chunks, which is faster than memcpy when sizes are small and
/// variable. Both the source and the destination need padding. Returns the end of the copy.
template <std::size_t Piece>
char* copy_padded(std::string_view text, char* to) {
  static_assert(Piece <= kPadding);
  std::size_t at = 0;
  do {
    std::memcpy(to + at, text.data() + at, Piece);
  } while ((at += Piece) < text.size());
  return to + text.size();
}

/// Unlike `std::string`, a buffer is aligned, which halves the cost of reading into it. It also
/// leaves new capacity uninitialized, so that capacity takes no physical memory until it is used.
class Buffer {
 public:
  char* data() { return data_.get(); }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view view() const { return {data_.get(), size_}; }

  /// Reserves space for `count` more bytes plus the padding, and returns a pointer to that space.
  char* room(std::size_t count) {
    const std::size_t needed = size_ + count + kPadding;
    if (needed > capacity_) reallocate(needed);
    expose(needed);
    return data_.get() + size_;
  }

  /// `size` must not exceed the current size plus the space reserved by `room`.
  void resize(std::size_t size) {
    size_ = size;
    if (data_) expose(size_ + kPadding);
  }

  /// Appends `count` uninitialized bytes, and returns a pointer to them.
  char* extend(std::size_t count) {
    char* start = room(count);
    size_ += count;
    return start;
  }

  void append(std::string_view text) { text.copy(extend(text.size()), text.size()); }

  /// A faster `append` for a short `text` that is followed by padding.
  void append_padded(std::string_view text) { copy_padded<64>(text, extend(text.size())); }

  /// Removes the first `count` bytes, and moves the rest to the front.
  void remove_prefix(std::size_t count);

  /// Empties the buffer, and frees its memory if a long line has made it far larger than `usual`.
  void clear(std::size_t usual = 0);

 private:
  void reallocate(std::size_t needed);

  /// Tells AddressSanitizer that only `count` bytes are in use. Otherwise spare capacity would hide
  /// overruns.
  void expose([[maybe_unused]] std::size_t count) {
#if __has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
    if (count > exposed_) ASAN_UNPOISON_MEMORY_REGION(data_.get() + exposed_, count - exposed_);
    if (count < exposed_) ASAN_POISON_MEMORY_REGION(data_.get() + count, exposed_ - count);
    exposed_ = count;
#endif
  }

  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<char, Free> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t exposed_ = 0;
};

}  // namespace untwist
