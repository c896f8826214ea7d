#include "stages/read/follow/followed_file.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "stages/read/file_source.hpp"

namespace untwist {

/// Never ends, because the file may still be growing.
class FollowedFile::StoredBytes final : public Source {
 public:
  explicit StoredBytes(FollowedFile& file) : file_(&file) {}

  std::size_t read(std::span<char> out) override {
    const std::size_t count = file_->read_stored(out, offset_);
    if (count == 0) throw WouldBlock();
    offset_ += count;
    return count;
  }

 private:
  FollowedFile* file_;
  std::uint64_t offset_ = 0;
};

bool FollowedFile::open() {
  if (!fd_) fd_ = watcher_->open(handle_);
  return fd_ != nullptr;
}

void FollowedFile::close(bool is_idle) {
  fd_.reset();
  if (is_idle) watcher_->set_idle(handle_);
}

std::size_t FollowedFile::read_at(std::span<char> out, std::uint64_t offset) try {
  is_catching_up_ = false;
  if (!is_compressed_) {
    restart_decompressor();
    is_compressed_ = decompressor_->layers > 0;
    if (!is_compressed()) decompressor_.reset();
  }
  return is_compressed() ? read_compressed(out, offset) : read_stored(out, offset);
} catch (const WouldBlock&) {
  is_at_end_ = true;
  return 0;
}

std::size_t FollowedFile::read_stored(std::span<char> out, std::uint64_t offset) {
  const std::string_view bytes(out.data(), untwist::read_at(fd_->get(), out, offset));
  extend_start(stored_start_, bytes, offset);
  if (bytes.empty()) return 0;
  // A file is read in its middle when it is compared with another.
  if (offset > stored_end_.end()) stored_end_ = LastBytes(offset);
  if (offset + bytes.size() > stored_end_.end())
    stored_end_.add(bytes.substr(stored_end_.end() - offset));
  return bytes.size();
}

std::size_t FollowedFile::read_compressed(std::span<char> out, std::uint64_t offset) {
  constexpr std::uint64_t kMostSkipped = 16 << 20;
  char next = 0;
  if (is_at_end_ && offset >= position_ &&
      untwist::read_at(fd_->get(), {&next, 1}, stored_end_.end()) == 0)
    return 0;
  if (!decompressor_ || offset < position_) restart_decompressor();
  is_at_end_ = false;
  Source& content = *decompressor_.value().text;
  const std::uint64_t skip_end = std::min(offset, position_ + kMostSkipped);
  for (std::array<char, 32 << 10> skipped; position_ < skip_end;) {
    position_ += content.read(
        std::span(skipped).first(std::min<std::uint64_t>(skipped.size(), skip_end - position_)));
  }
  is_catching_up_ = position_ < offset;
  const std::size_t count = is_catching_up_ ? 0 : content.read(out);
  position_ += count;
  return count;
}

void FollowedFile::restart_decompressor() {
  decompressor_.reset();
  position_ = 0;
  is_at_end_ = false;
  TextSource source(std::make_unique<StoredBytes>(*this));
  source.decompress();
  decompressor_ = std::move(source);
}

std::string FollowedFile::start() {
  return read_up_to(LastBytes::kSize, 0, std::bind_front(&FollowedFile::read_at, this));
}

bool FollowedFile::is_intact() const {
  const auto read = std::bind_front(untwist::read_at, fd_->get());
  return stored_end_.reread(read) == stored_end_.bytes() &&
         read_up_to(stored_start_.size(), 0, read) == stored_start_;
}

}  // namespace untwist
