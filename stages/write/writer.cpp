#include "stages/write/writer.hpp"

#include <atomic>

#include "core/error.hpp"

namespace untwist {
namespace {

constexpr std::size_t kBufferSize = 32 << 10;

std::atomic<std::uint64_t> writes = 0;

/// Reopens a pipe in non-blocking mode, because a blocked write cannot be told to stop at the end
/// of its line. Setting O_NONBLOCK on the inherited descriptor would affect the shell too, whereas
/// a reopened pipe has its own flags.
Descriptor unblocked(Descriptor pipe) {
  const std::string path = descriptor_path(pipe.get());
  Descriptor again(open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
  return again ? std::move(again) : std::move(pipe);
}

}  // namespace

std::uint64_t writes_so_far() { return writes; }

Writer::Writer(Descriptor fd, std::string name, Stop& stop)
    : fd_(std::move(fd)), name_(std::move(name)), stop_(&stop) {
  const auto status = fd_ ? status_of(fd_.get()) : std::nullopt;
  if (!status) fail("open");
  has_reader_ = S_ISFIFO(status->st_mode) || S_ISSOCK(status->st_mode);
  if (S_ISFIFO(status->st_mode)) fd_ = unblocked(std::move(fd_));
}

Writer Writer::standard_output(Stop& stop) {
  return {Descriptor::copy_of(STDOUT_FILENO), "<stdout>", stop};
}

void Writer::write(std::string_view lines) {
  if (buffer_.size() + lines.size() > kBufferSize) flush();
  if (lines.size() > kBufferSize) return send(lines);
  buffer_.append(lines);
}

void Writer::flush() {
  const std::string_view lines = buffer_.view();
  try {
    send(lines);
  } catch (...) {
    buffer_.clear();  // Some lines may already be written, and must not be written twice.
    throw;
  }
  buffer_.clear();
}

std::optional<InputDiagnostic> Writer::close() {
  flush();
  if (sync_ && regular_file_id(fd()) && fsync(fd()) != 0) fail("sync");
  if (!fd_.close()) fail("write");
  return std::nullopt;
}

void Writer::fail(std::string_view action) const {
  throw Failure("{}: cannot {}: {}", name_, action, last_error());
}

void Writer::send(std::string_view lines) {
  if (cut_short_) return;
  while (!lines.empty()) {
    const ssize_t count = ::write(fd_.get(), lines.data(), lines.size());
    if (count >= 0) {
      lines.remove_prefix(count);
      growth_.count(fd_.get(), count);
      writes.fetch_add(1, std::memory_order_relaxed);
    } else if (errno == EPIPE) {
      throw OutputClosed();
    } else if (errno == EAGAIN) {
      stop_->wait_writable(fd_.get());
      cut_short_ = stop_->interrupted();
      if (cut_short_) lines = lines.substr(0, lines.find('\n') + 1);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

}  // namespace untwist
