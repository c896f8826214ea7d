// Splits one input's text into blocks.
#pragma once

#include <cstdint>
#include <memory>

#include "stages/chunk.hpp"
#include "stages/read/file_source.hpp"
#include "stages/read/text_source.hpp"

namespace untwist {

/// For a regular file that needs no conversion, the whole blocks that it had when it was opened are
/// read by position, in parallel. Everything else is read sequentially until a read returns no
/// bytes, because a file may grow or may report a size of zero.
class Reader {
 public:
  /// If `live` is set, a block ends wherever the input pauses.
  Reader(TextSource source, bool live, std::size_t block_size);

  /// How many NULs were skipped before the text.
  std::uint64_t leading_nuls() const { return source_.leading_nuls; }

  /// If the next block can be read in parallel, assigns it to `chunk` and returns true. The caller
  /// then reads the block with `load`.
  bool reserve(Chunk& chunk);
  void load(Chunk& chunk) const;

  /// Reads the next block sequentially. The block is empty if a live input provides no data within
  /// `timeout`.
  void fetch(Chunk& chunk, ReadTimeout timeout = {});

 private:
  template <typename Read>
  void fill(Chunk& chunk, Read read) const;

  TextSource source_;
  FileSource* file_;  ///< The stored source if that is a `FileSource`, and otherwise null.
  bool live_;
  std::size_t block_size_;
  std::uint64_t parallel_end_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t stored_offset_ = 0;
};

}  // namespace untwist
