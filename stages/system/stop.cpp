#include "stages/system/stop.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <span>

#include "core/error.hpp"

namespace untwist {
namespace {

void wait_for(std::span<pollfd> fds, int timeout_ms) {
  if (retry_on_eintr([&] { return poll(fds.data(), fds.size(), timeout_ms); }) < 0) {
    throw Failure("cannot wait for input or output: {}", last_error());
  }
}

}  // namespace

Stop::Stop() : event_(eventfd(0, EFD_CLOEXEC)) {
  if (!event_) throw Failure("cannot start: {}", last_error());
}

void Stop::request() {
  source_.request_stop();
  eventfd_write(event_.get(), 1);
}

void Stop::interrupt() {
  interrupted_ = true;
  request();
}

bool Stop::wait_readable(int fd, int timeout_ms) const {
  // `output_` needs no event mask, because poll always reports errors and hang-ups.
  std::array<pollfd, 3> fds{{{fd, POLLIN, 0}, {event_.get(), POLLIN, 0}, {output_, 0, 0}}};
  wait_for(fds, timeout_ms);
  if (requested()) throw Stopped();
  if (fds[2].revents != 0) throw OutputClosed();
  return fds[0].revents != 0;
}

void Stop::wait_writable(int fd) const {
  std::array<pollfd, 2> fds{{{fd, POLLOUT, 0}, {requested() ? -1 : event_.get(), POLLIN, 0}}};
  wait_for(fds, -1);
}

}  // namespace untwist
