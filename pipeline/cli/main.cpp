// The entry point of `untwist`. Sets up the process, and turns exceptions into an exit status or a
// terminating signal.

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <new>

#include "pipeline/cli/command_line.hpp"
#include "pipeline/cli/supervisor.hpp"

namespace untwist::cli {
namespace {

void prepare_process() {
  // The number of a closed standard descriptor would be reused by the next file opened. Reserve it
  // with an O_PATH descriptor, on which reads and writes fail.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_PATH);
  }
  // With SIGPIPE and SIGXFSZ ignored, `write` returns an error instead of killing the process, so
  // temporary files can still be removed.
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
  // By default glibc raises this threshold dynamically, and then does not return the memory used
  // for long lines to the system.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe): there is one thread.
#endif
}

int run(std::span<const char* const> words) {
  Console console;
  try {
    return run_command_line(words, console);
  } catch (const Signalled& signalled) {
    terminate_with(signalled.signal);
  } catch (const OutputClosed&) {
    terminate_with(SIGPIPE);
  } catch (const std::bad_alloc&) {
    console.report("out of memory; lower --max-line, --chunk-size or --threads");
  } catch (const std::exception& error) {
    console.report(error.what());
  }
  return exit_status(Severity::fatal);
}

}  // namespace
}  // namespace untwist::cli

int main(int argc, char** argv) {
  untwist::cli::prepare_process();
  return untwist::cli::run({argv + std::min(argc, 1), argv + argc});
}
