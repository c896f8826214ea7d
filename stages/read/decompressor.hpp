// The base class for gzip, xz and bzip2. A file in these formats is a series of independently
// compressed members, which may be padded with NUL bytes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/compression/progress.hpp"
#include "stages/read/source.hpp"

namespace untwist {

/// Decompresses into its own fixed-size buffer. How much output a library produces before it
/// detects corrupt data depends on the size of the output buffer, and that amount must not vary
/// with the chunk size.
class Decompressor : public PieceSource {
 protected:
  using Bytes = compression::Bytes;
  using Progress = compression::Progress;

  /// Every member starts with `first_byte`.
  Decompressor(std::unique_ptr<Source> compressed, std::string_view format, char first_byte)
      : compressed_(std::move(compressed)), format_(format), first_byte_(first_byte) {}

  virtual void start_member() = 0;
  /// Decompresses as much as possible, and shrinks `in` and `out` to their unused remainders.
  virtual Progress decompress(Bytes& in, Bytes& out) = 0;

 private:
  std::string_view next_piece() final;
  bool refill();
  void find_member();

  std::unique_ptr<Source> compressed_;
  std::string_view format_;
  std::uint8_t first_byte_;
  Progress progress_ = Progress::member_ended;
  bool output_pending_ = false;
  std::array<std::uint8_t, 64 << 10> in_;
  Bytes unread_;
  std::array<std::uint8_t, 256 << 10> out_;
};

}  // namespace untwist
