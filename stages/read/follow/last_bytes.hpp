// Remembers the bytes that were read last, to notice when a followed file no longer has them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace untwist {

/// Calls `read_at` until it has `size` bytes from `offset` on, or until that returns 0.
std::string read_up_to(std::size_t size, std::uint64_t offset, auto read_at) {
  std::string bytes(size, '\0');
  std::size_t have = 0;
  for (std::size_t count = 1; count > 0 && have < size; have += count)
    count = read_at(std::span(bytes).subspan(have), offset + have);
  bytes.resize(have);
  return bytes;
}

/// Comparing sizes would not be enough, because a truncated file may already have grown again.
class LastBytes {
 public:
  static constexpr std::size_t kSize = 1024;

  explicit LastBytes(std::uint64_t offset = 0) : end_(offset) {}

  void add(std::string_view bytes) {
    end_ += bytes.size();
    bytes_ += bytes.substr(bytes.size() - std::min(bytes.size(), kSize));
    bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), kSize));
  }

  std::string_view bytes() const { return bytes_; }
  /// The offset after the last byte.
  std::uint64_t end() const { return end_; }
  /// Returns what is now in the place of these bytes.
  std::string reread(auto read_at) const {
    return read_up_to(bytes_.size(), end_ - bytes_.size(), read_at);
  }

 private:
  std::string bytes_;
  std::uint64_t end_;
};

/// Extends `start`, which holds up to `LastBytes::kSize` first bytes of a file, if the `bytes` that
/// were read at `offset` continue it.
inline void extend_start(std::string& start, std::string_view bytes, std::uint64_t offset) {
  if (offset <= start.size() && start.size() < offset + bytes.size())
    start += bytes.substr(start.size() - offset, LastBytes::kSize - start.size());
}

}  // namespace untwist
