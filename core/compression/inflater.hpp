// Decompresses deflate data with ISA-L, and verifies its checksum.
#pragma once

#include <isa-l/igzip_lib.h>

#include <cstdint>

#include "core/compression/progress.hpp"

namespace untwist::compression {

/// What surrounds the deflate data: nothing (RFC 1951), zlib's header and checksum (RFC 1950), or
/// those of gzip (RFC 1952).
enum class Container : std::uint8_t { none, zlib, gzip };

/// ISA-L is used in raw deflate mode, and this class checks the trailer itself. Before version
/// 2.32, ISA-L's Arm code mistakes a request for any checksum for the last-block flag, and so
/// truncates valid data.
class Inflater {
 public:
  /// This must be called before each member.
  void start(Container container);
  /// Decompresses as much as possible, and shrinks `in` and `out` to their unused remainders.
  Progress decompress(Bytes& in, Bytes& out);

 private:
  enum class Part : std::uint8_t { header, body, trailer };

  bool inflate(Bytes& in, Bytes& out);
  bool read_header();
  Progress check_trailer(Bytes& in);

  inflate_state state_;  ///< It is large, so only `start` initializes it.
  isal_gzip_header gzip_header_{};
  isal_zlib_header zlib_header_{};
  Container container_ = Container::none;
  Part part_ = Part::header;
  std::uint32_t checksum_ = 0;
  std::uint64_t trailer_ = 0;  ///< The bytes after the last block, with the first in the low bits.
  int trailer_size_ = 0;
};

}  // namespace untwist::compression
