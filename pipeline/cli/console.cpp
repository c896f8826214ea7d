#include "pipeline/cli/console.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <cstdlib>

#include "core/text/text.hpp"
#include "pipeline/job/flags.hpp"
#include "stages/write/writer.hpp"

namespace untwist::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";

bool can_write_error(int timeout_ms) {
  pollfd error{STDERR_FILENO, POLLOUT, 0};
  return retry_on_eintr([&] { return poll(&error, 1, timeout_ms); }) > 0;
}

/// Writes to standard error. Failures are ignored, because there is nowhere to report them.
void write_error(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count =
        retry_on_eintr([&] { return write(STDERR_FILENO, text.data(), text.size()); });
    if (count < 0 && (errno != EAGAIN || !can_write_error(-1))) return;
    if (count > 0) text.remove_prefix(count);
  }
}

}  // namespace

void print(std::string_view text) {
  Stop never;
  Writer out = Writer::standard_output(never);
  out.write(text);
  out.close();
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value == nullptr ? "" : value;
}

std::size_t terminal_columns(int fd) {
  winsize window{};
  ioctl(fd, TIOCGWINSZ, &window);
  return window.ws_col;
}

void Console::report(std::string_view input, const InputDiagnostic& diagnostic) {
  std::string place(input);
  if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
  if (!place.empty()) place += ": ";
  if (diagnostic.severity == Severity::warning) place += "warning: ";
  const std::lock_guard lock(mutex_);
  write_error(fmt::format("{}untwist: {}\n", std::exchange(status_shown_, false) ? kClearLine : "",
                          escaped(place + with_flags(diagnostic.text))));
}

// The cursor is left at the start of the line, so that another program's output overwrites it.
void Console::show_status(std::string_view status) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || (status.empty() && !status_shown_) || !can_write_error(0)) return;
  write_error(fmt::format("{}{}\r", kClearLine, status));
  status_shown_ = !status.empty();
}

}  // namespace untwist::cli
