#include "pipeline/cli/supervisor.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <list>
#include <optional>

#include "stages/system/thread.hpp"
#include "stages/write/temporary.hpp"
#include "stages/write/writer.hpp"

namespace untwist::cli {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

class Supervisor {
 public:
  explicit Supervisor(Stop& stop) : stop_(&stop) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction inherited{};
      sigaction(signal, nullptr, &inherited);
      // A signal that was inherited as ignored, as SIGHUP is under nohup, stays ignored.
      if (inherited.sa_handler != SIG_IGN) signals_.add(signal);
    }
    signals_.async_wait([this](const auto& error, int signal) {
      if (!error) interrupt(signal);
    });
  }

  void start(const Timer& timer) { repeat(clocks_.emplace_back(events_, timer.first), timer); }

  void run(const std::function<void()>& work) {
    std::exception_ptr failure;
    std::jthread worker = start_thread([&] {
      try {
        work();
      } catch (...) {
        failure = std::current_exception();
      }
      events_.stop();
    });
    events_.run();
    worker.join();
    if (signal_ != 0) throw Signalled{signal_};
    if (failure) std::rethrow_exception(failure);
  }

 private:
  void repeat(asio::steady_timer& clock, const Timer& timer) {
    clock.async_wait([this, &clock, timer](const auto& error) {
      if (error) return;
      timer.action();
      clock.expires_after(timer.then);
      repeat(clock, timer);
    });
  }

  void interrupt(int signal) {
    signal_ = signal;
    stop_->interrupt();
    last_writes_ = writes_so_far();
    start({1s, 1s, [this] {
             const std::uint64_t now = writes_so_far();
             if (std::exchange(last_writes_, now) != now) return;
             remove_open_temporaries();
             terminate_with(signal_);
           }});
  }

  Stop* stop_;
  asio::io_context events_;
  asio::signal_set signals_{events_};
  std::list<asio::steady_timer> clocks_;
  int signal_ = 0;
  std::uint64_t last_writes_ = 0;
};

}  // namespace

void terminate_with(int signal) {
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
  _exit(128 + signal);
}

void supervise(Stop& stop, const std::function<void()>& work, const std::vector<Timer>& timers) {
  std::optional<Supervisor> supervisor;
  try {
    supervisor.emplace(stop);
  } catch (const boost::system::system_error& error) {
    throw Failure("cannot start: {}", error_text(error.code().value()));
  }
  for (const Timer& timer : timers) supervisor->start(timer);
  supervisor->run(work);
}

}  // namespace untwist::cli
