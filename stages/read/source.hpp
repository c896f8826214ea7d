// The interface for a stream of bytes. Sources can be layered: for example a file, then a
// decompressor, then an encoding converter.
#pragma once

#include <chrono>
#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "stages/system/descriptor.hpp"

namespace untwist {

/// Thrown when a read times out. Every source can be read again afterwards.
struct ReadTimedOut : std::exception {
  const char* what() const noexcept override { return "the input has paused"; }
};

/// Thrown by a source that has no bytes at present, and leaves the waiting to its caller. Every
/// source can be read again afterwards.
struct WouldBlock : std::exception {};

class Source {
 public:
  virtual ~Source() = default;

  /// Reads into the start of `out` and returns the number of bytes, which is 0 only at the end of
  /// the input. Blocks only until one byte is available. Throws `Failure` on an error, but only
  /// after returning every valid byte that precedes the error.
  virtual std::size_t read(std::span<char> out) = 0;

  /// Sets how long each read may block; nullopt means no limit. Call it on the innermost source.
  void set_timeout(std::optional<std::chrono::milliseconds> timeout) { timeout_ = timeout; }

  /// How many threads a decompressor of this source may use. If there are several, its output may
  /// wait for later input, so a live source must have only one.
  std::size_t threads() const { return threads_; }
  void allow_threads(std::size_t threads) { threads_ = threads; }

  /// Identifies the regular file that this source reads directly, if any.
  virtual std::optional<FileId> id() const { return std::nullopt; }
  virtual bool is_terminal() const { return false; }
  /// Whether the last read returned backlog: bytes whose results are not to be written. A single
  /// read never mixes backlog with other bytes.
  virtual bool was_backlog() const { return false; }
  /// After the end of the input: whether it ended because a followed file was rotated or truncated.
  virtual bool was_cut() const { return false; }

 protected:
  std::optional<std::chrono::milliseconds> timeout_;

 private:
  std::size_t threads_ = 1;
};

/// A source that produces its bytes in pieces whose size it chooses itself.
class PieceSource : public Source {
 public:
  std::size_t read(std::span<char> out) final {
    if (piece_.empty()) piece_ = next_piece();
    const std::size_t count = piece_.copy(out.data(), out.size());
    piece_.remove_prefix(count);
    return count;
  }

 protected:
  /// Returns the next piece, which is empty only at the end of the input. The piece must stay valid
  /// until the next call.
  virtual std::string_view next_piece() = 0;

 private:
  std::string_view piece_;
};

/// Reads from a string, which must outlive this source.
class StringSource final : public PieceSource {
 public:
  explicit StringSource(std::string_view text) : text_(text) {}

 private:
  std::string_view next_piece() override { return std::exchange(text_, {}); }

  std::string_view text_;
};

std::unique_ptr<Source> from_gzip(std::unique_ptr<Source> compressed);
std::unique_ptr<Source> from_zstd(std::unique_ptr<Source> compressed);
std::unique_ptr<Source> from_xz(std::unique_ptr<Source> compressed);
std::unique_ptr<Source> from_bzip2(std::unique_ptr<Source> compressed);
/// For `from_utf16` and `from_utf32`, `wide` must start with a byte-order mark.
std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide);
std::unique_ptr<Source> from_utf32(std::unique_ptr<Source> wide);

}  // namespace untwist
