// The bytes of a file, pipe, device or socket.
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
/// The same, but under a lease it fails with EWOULDBLOCK, and the holder is asked to give that up.
Descriptor open_without_waiting(const std::string& path);

/// Reads from a regular file at `offset`, and returns 0 at its end. Throws `Failure`.
std::size_t read_at(int fd, std::span<char> out, std::uint64_t offset);

class FileSource final : public Source {
 public:
  /// Reads `fd` from where it stands. Throws `Failure` with `errno` if it is invalid.
  FileSource(Descriptor fd, const Stop& stop);

  std::size_t read(std::span<char> out) override;

  std::optional<FileId> id() const override {
    return is_regular() ? std::optional(FileId::of(status_)) : std::nullopt;
  }
  bool is_regular() const { return S_ISREG(status_.st_mode); }
  bool is_terminal() const override { return S_ISCHR(status_.st_mode) && isatty(fd_.get()) != 0; }
  /// How many bytes `read` has given or been told to skip.
  std::uint64_t position() const { return position_; }

  // The rest is for regular files. Positions count from where the descriptor first stood.

  /// Makes `read` go on after the last whole block that the file had when opened, and returns that
  /// position. Returns 0, and does nothing, for a file that is too small to share out.
  std::uint64_t skip_whole_blocks(std::size_t block_size);

  /// Reads what was skipped, on any thread.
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
