// A source that reads a file, pipe, device or socket.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "stages/read/source.hpp"
#include "stages/system/descriptor.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// Opens `path` for reading without waiting for a FIFO's writer. The result may be invalid.
Descriptor open_for_reading(const std::string& path);
/// Like `open_for_reading`, but if another process holds a lease on the file, it fails with
/// EWOULDBLOCK, and the kernel asks that process to release the lease.
Descriptor open_without_waiting(const std::string& path);

/// Reads from a regular file at `offset`, and returns 0 at its end. Throws `Failure`.
std::size_t read_at(int fd, std::span<char> out, std::uint64_t offset);

class FileSource final : public Source {
 public:
  /// Reads `fd` from its current offset. If `fd` is invalid, throws a `Failure` describing `errno`.
  FileSource(Descriptor fd, const Stop& stop);

  std::size_t read(std::span<char> out) override;

  std::optional<FileId> id() const override {
    return is_regular() ? std::optional(FileId::of(status_)) : std::nullopt;
  }
  bool is_regular() const { return S_ISREG(status_.st_mode); }
  bool is_terminal() const override { return S_ISCHR(status_.st_mode) && isatty(fd_.get()) != 0; }
  /// The number of bytes before the one that `read` returns next.
  std::uint64_t position() const { return position_; }

  // The remaining functions are only for regular files. Positions are relative to the descriptor's
  // initial offset.

  /// Works as `lseek` does.
  std::int64_t seek(std::int64_t offset, int whence);

  /// Seeks past the last whole block that the file had when it was opened, so that `read` continues
  /// there, and returns that position. Returns 0 and does nothing if the file is too small to
  /// divide among threads.
  std::uint64_t skip_whole_blocks(std::size_t block_size);

  /// Reads from the blocks that `skip_whole_blocks` skipped. Any thread may call it.
  std::size_t read_at(std::span<char> out, std::uint64_t position) const;

 private:
  void check_end(std::uint64_t position) const;

  Descriptor fd_;
  const Stop* stop_;
  struct stat status_{};
  PipeGrowth growth_;
  std::uint64_t start_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace untwist
