#include "stages/read/reader.hpp"

#include "core/error.hpp"

namespace untwist {

Reader::Reader(TextSource source, bool live, std::size_t block_size)
    : source_(std::move(source)),
      file_(dynamic_cast<FileSource*>(source_.stored)),
      live_(live),
      block_size_(block_size) {
  if (file_ != nullptr && !source_.is_converted() && !live) {
    parallel_end_ = stored_offset_ = file_->skip_whole_blocks(block_size);
  }
  if (parallel_end_ > 0) source_.text->forget();
}

bool Reader::reserve(Chunk& chunk) {
  if (offset_ >= parallel_end_) return false;
  chunk.offset = offset_;
  chunk.reserved = true;
  offset_ += block_size_;
  return true;
}

void Reader::load(Chunk& chunk) const {
  fill(chunk,
       [&](std::span<char> out) { return file_->read_at(out, chunk.offset + chunk.block.size()); });
  chunk.stored_bytes = chunk.text_bytes;
}

void Reader::fetch(Chunk& chunk, ReadTimeout timeout) {
  source_.stored->set_timeout(timeout);
  chunk.offset = offset_;
  fill(chunk, [&](std::span<char> out) { return source_.text->read(out); });
  offset_ += chunk.text_bytes;
  chunk.results.muted = source_.stored->was_backlog();
  chunk.paused = chunk.text_bytes < block_size_;
  if (chunk.ending == Ending::end && source_.stored->was_cut()) chunk.ending = Ending::cut;

  const std::uint64_t stored_offset = file_ != nullptr ? file_->position() : offset_;
  chunk.stored_bytes = stored_offset - std::exchange(stored_offset_, stored_offset);
}

template <typename Read>
void Reader::fill(Chunk& chunk, Read read) const {
  Buffer& block = chunk.block;
  try {
    do {
      const std::size_t wanted = block_size_ - block.size();
      const std::size_t count = read(std::span(block.room(wanted), wanted));
      block.resize(block.size() + count);
      if (count == 0) chunk.ending = Ending::end;
    } while (!live_ && chunk.ending == Ending::more && block.size() < block_size_);
  } catch (const Failure& failure) {
    chunk.fail(failure.what());
  } catch (const ReadTimedOut&) {
    chunk.timed_out = true;
  }
  chunk.text_bytes = block.size();
}

}  // namespace untwist
