#include "stages/read/file_source.hpp"

#include "core/error.hpp"

namespace untwist {
namespace {

Descriptor open_with(const std::string& path, int flags) {
  return Descriptor(
      retry_on_eintr([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | flags); }));
}

}  // namespace

Descriptor open_for_reading(const std::string& path) {
  Descriptor fd = open_without_waiting(path);
  // EWOULDBLOCK means that another process, such as a file server, holds a lease on the file. A
  // blocking open is safe then, because the kernel limits the time to release the lease.
  return !fd && errno == EWOULDBLOCK ? open_with(path, 0) : std::move(fd);
}

Descriptor open_without_waiting(const std::string& path) { return open_with(path, O_NONBLOCK); }

std::size_t read_at(int fd, std::span<char> out, std::uint64_t offset) {
  const ssize_t count =
      retry_on_eintr([&] { return pread(fd, out.data(), out.size(), static_cast<off_t>(offset)); });
  if (count < 0) throw Failure("cannot read: {}", last_error());
  return count;
}

FileSource::FileSource(Descriptor fd, const Stop& stop) : fd_(std::move(fd)), stop_(&stop) {
  if (!fd_ || fstat(fd_.get(), &status_) != 0) throw Failure("cannot open: {}", last_error());
}

std::size_t FileSource::read(std::span<char> out) {
  for (bool wait = !is_regular();; wait = true) {
    if (wait &&
        !stop_->wait_readable(fd_.get(), timeout_ ? static_cast<int>(timeout_->count()) : -1))
      throw ReadTimedOut();
    const ssize_t count = ::read(fd_.get(), out.data(), out.size());
    if (count == 0) check_end(position_);
    if (count >= 0) {
      position_ += count;
      growth_.count(fd_.get(), count);
      return count;
    }
    if (errno != EINTR && errno != EAGAIN) throw Failure("cannot read: {}", last_error());
  }
}

std::int64_t FileSource::seek(std::int64_t offset, int whence) {
  const off_t start = lseek(fd_.get(), 0, SEEK_CUR) - static_cast<off_t>(position_);
  const off_t now = lseek(fd_.get(), whence == SEEK_SET ? start + offset : offset, whence);
  if (now < 0) return -1;
  position_ = now - start;
  return now - start;
}

std::uint64_t FileSource::skip_whole_blocks(std::size_t block_size) {
  const auto size = static_cast<std::uint64_t>(status_.st_size);
  if (!is_regular() || size < 2 * block_size) return 0;
  const off_t now = lseek(fd_.get(), 0, SEEK_CUR);
  if (now < 0) return 0;
  start_ = now - position_;
  const std::uint64_t end = (size - std::min(size, start_)) / block_size * block_size;
  if (end == 0 || lseek(fd_.get(), static_cast<off_t>(start_ + end), SEEK_SET) < 0) return 0;
  return position_ = end;
}

std::size_t FileSource::read_at(std::span<char> out, std::uint64_t position) const {
  const std::size_t count = untwist::read_at(fd_.get(), out, start_ + position);
  if (count == 0) check_end(position);
  return count;
}

// Throws if the file has shrunk. An early end of file does not prove that by itself, because files
// in /sys report a larger size than they have.
void FileSource::check_end(std::uint64_t position) const {
  if (!is_regular() || start_ + position >= static_cast<std::uint64_t>(status_.st_size)) return;
  const auto now = status_of(fd_.get());
  if (now && now->st_size < status_.st_size) throw Failure("the file shrank while it was read");
}

}  // namespace untwist
