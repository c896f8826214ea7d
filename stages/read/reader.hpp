// Cuts one input's text into blocks.
#pragma once

#include <cstdint>
#include <memory>

#include "stages/chunk.hpp"
#include "stages/read/file_source.hpp"
#include "stages/read/text_source.hpp"

namespace untwist {

/// The whole blocks that a plain file had when it was opened are read by position, in parallel.
/// Everything else is read in order, to the first empty read: a file may grow, or claim no size.
class Reader {
 public:
  /// Reads far enough to tell what `stored` holds. If it is `live`, a block ends where the input
  /// pauses. Throws `Failure` if it is refused.
  Reader(std::unique_ptr<Source> stored, bool live, std::size_t block_size,
         const TextOptions& options);

  bool is_converted() const { return source_.converted; }
  /// How many NULs were skipped before the text.
  std::uint64_t leading_nuls() const { return source_.leading_nuls; }

  /// Assigns `chunk` the next block if that can be read in parallel, by `load`.
  bool reserve(Chunk& chunk);
  void load(Chunk& chunk) const;

  /// Reads the next block in order. It is empty if a live input outlasts the `timeout`.
  void fetch(Chunk& chunk, ReadTimeout timeout = {});

 private:
  template <typename Read>
  void fill(Chunk& chunk, Read read) const;

  Source* stored_;
  FileSource* file_;  ///< The same source, if it is one.
  TextSource source_;
  bool live_;
  std::size_t block_size_;
  std::uint64_t parallel_end_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t stored_offset_ = 0;
};

}  // namespace untwist
