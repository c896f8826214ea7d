// Long work, during which other Python threads run and Ctrl-C is answered.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <untwist/untwist.hpp>

namespace untwist::python {

/// Runs Python's handlers of any signals that have come, and throws what they raise.
void check_signals();

/// Only the calling thread can run those handlers, so the work goes to another, which never needs
/// the GIL. It is stopped if a handler or an errand raises.
class LongCall {
 public:
  /// Gives what `work` does with `options`. Call it once, with the GIL.
  template <typename Work>
  auto run(Options options, Work work) {
    options.stop = stop_.get_token();
    std::packaged_task task([&] { return work(options); });
    await(std::ref(task));
    return task.get_future().get();
  }

  /// For the work, one thread at a time: has the calling thread do `callback`, with the GIL.
  /// Returns false if the call is being stopped instead.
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
