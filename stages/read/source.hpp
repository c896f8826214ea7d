// A sequence of bytes. Sources stack: a file, then an unpacker, then a change of encoding.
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

/// Thrown by a read that has run out of patience. Every source can go on after it.
struct Paused : std::exception {
  const char* what() const noexcept override { return "the input has paused"; }
};

class Source {
 public:
  virtual ~Source() = default;

  /// Fills the start of `out` and returns the count, which is 0 only at the end. It waits for one
  /// byte at most. Throws `Failure`, but only after handing out every good byte before the fault.
  virtual std::size_t read(std::span<char> out) = 0;

  /// For the source at the bottom: how long each read may wait, if not for ever.
  void set_timeout(std::optional<std::chrono::milliseconds> timeout) { timeout_ = timeout; }

  /// The regular file that it reads directly, if any.
  virtual std::optional<FileId> id() const { return std::nullopt; }
  virtual bool is_terminal() const { return false; }
  /// Whether the last read gave bytes whose results are not wanted. It gives only one kind.
  virtual bool was_backlog() const { return false; }
  /// After the end: whether the text was taken away rather than finished.
  virtual bool was_cut() const { return false; }

 protected:
  std::optional<std::chrono::milliseconds> timeout_;
};

/// A source that makes its bytes in pieces of its own size.
class PieceSource : public Source {
 public:
  std::size_t read(std::span<char> out) final {
    if (piece_.empty()) piece_ = next_piece();
    const std::size_t count = piece_.copy(out.data(), out.size());
    piece_.remove_prefix(count);
    return count;
  }

 protected:
  /// As `read`: empty only at the end. The piece must last until the next call.
  virtual std::string_view next_piece() = 0;

 private:
  std::string_view piece_;
};

/// The text must outlive it.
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
/// For these two, `wide` starts with its byte-order mark.
std::unique_ptr<Source> from_utf16(std::unique_ptr<Source> wide);
std::unique_ptr<Source> from_utf32(std::unique_ptr<Source> wide);

}  // namespace untwist
