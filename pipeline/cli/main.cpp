// The `untwist` command: readies the process, and turns what is thrown into an exit.

#include <malloc.h>

#include <csignal>
#include <new>

#include "pipeline/cli/command_line.hpp"
#include "pipeline/cli/supervisor.hpp"

namespace untwist::cli {
namespace {

void prepare_process() {
  // A closed standard descriptor would be given to the next file opened. This one fails when used.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_PATH);
  }
  // As errors of `write`, these two let temporary files be removed.
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
  // Left to itself, glibc raises this limit and then keeps the memory of long lines.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // NOLINT(concurrency-mt-unsafe): there is one thread.
#endif
}

int run(std::span<const char* const> words) {
  Console console;
  try {
    return run_command_line(words, console);
  } catch (const Signalled& signalled) {
    die_by(signalled.signal);
  } catch (const OutputClosed&) {
    die_by(SIGPIPE);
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
