#include "stages/io/reader.hpp"

#include "core/error.hpp"

namespace untwist {
namespace {

/// The whole lines among the first `size` bytes. If those are less than half, the next line too.
std::string_view sample_of(Lookahead& text, std::size_t size) {
  constexpr std::size_t kLongest = 1 << 20;
  constexpr std::string_view kEnds = "\r\n";
  const std::string_view start = text.peek(size).substr(0, size);
  if (size == 0 || start.size() < size) return start;
  const std::size_t whole = start.find_last_of(kEnds) + 1;
  if (whole > size / 2) return start.substr(0, whole);
  while (size < kLongest && text.peek(size + 1).size() > size &&
         kEnds.find(text.peek(size + 1)[size]) == std::string_view::npos) {
    ++size;
  }
  return text.peek(size).substr(0, size);
}

}  // namespace

Reader::Reader(std::unique_ptr<Source> stored, bool live, std::size_t block_size,
               std::size_t sample_size)
    : stored_(stored.get()),
      file_(dynamic_cast<FileSource*>(stored.get())),
      live_(live),
      block_size_(block_size) {
  auto [text, converted] = open_text(std::move(stored));
  text_ = std::move(text);
  converted_ = converted;
  sample_ = sample_of(*text_, sample_size);
  if (file_ != nullptr && !converted && !live) {
    parallel_end_ = stored_offset_ = file_->skip_whole_blocks(block_size);
  }
  if (parallel_end_ > 0) text_->forget();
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

void Reader::fetch(Chunk& chunk) {
  chunk.offset = offset_;
  fill(chunk, [&](std::span<char> out) { return text_->read(out); });
  offset_ += chunk.text_bytes;
  chunk.paused = chunk.text_bytes < block_size_;
  if (chunk.ending == Ending::end && stored_->was_cut()) chunk.ending = Ending::cut;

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
  }
  chunk.text_bytes = block.size();
}

}  // namespace untwist
