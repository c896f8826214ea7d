// Compresses with ISA-L.
#pragma once

#include <isa-l/igzip_lib.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "core/compression/inflater.hpp"
#include "core/text/buffer.hpp"

namespace untwist::compression {

/// Writes one member. ISA-L is given blocks of a fixed size, so that the output does not depend on
/// how the input arrives.
class Deflater {
 public:
  explicit Deflater(Container container);
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;

  void write(std::string_view piece, Buffer& out);
  void finish(Buffer& out) { compress_block(true, out); }

 private:
  void compress_block(bool is_last, Buffer& out);

  // These are large, so they are not cleared.
  isal_zstream state_;
  std::array<std::uint8_t, ISAL_DEF_LVL3_DEFAULT> workspace_;
  std::array<char, 64 << 10> block_;
  std::size_t block_size_ = 0;
};

}  // namespace untwist::compression
