// Runs a long operation while letting other Python threads run and keeping Ctrl-C responsive.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <untwist/untwist.hpp>

namespace untwist::python {

/// Runs the Python handlers of any pending signals, and throws any exception that they raise.
void check_signals();

/// Only the calling thread can run Python's signal handlers, so the work runs on a worker thread,
/// which never needs the GIL. The work is cancelled if a signal handler or a callback raises.
class LongCall {
 public:
  /// Returns the result of `work(options)`. Call it only once, while holding the GIL.
  template <typename Work>
  auto run(Options options, Work work) {
    options.stop = stop_.get_token();
    std::packaged_task task([&] { return work(options); });
    await(std::ref(task));
    return task.get_future().get();
  }

  /// Runs `callback` with the GIL on the thread that called `run`, and waits for it. Returns false
  /// if the operation is cancelled instead. The work may call this from only one thread at a time.
  bool ask(const std::function<void()>& callback);

 private:
  void await(const std::function<void()>& work);
  bool serve();

  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  const std::function<void()>* callback_ = nullptr;
  bool is_done_ = false;
};

}  // namespace untwist::python
