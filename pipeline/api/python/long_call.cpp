#include "pipeline/api/python/long_call.hpp"

#include <cxxabi.h>
#include <nanobind/nanobind.h>
#include <unistd.h>

#include <chrono>
#include <thread>

namespace untwist::python {
namespace {

/// Before Python 3.14, a daemon thread that tries to acquire the GIL during interpreter shutdown
/// has its stack unwound without the GIL, which would abort the process. This function catches the
/// unwinding and makes the thread sleep forever instead.
void unless_exiting(const std::function<void()>& use_python) try {
  use_python();
} catch (const abi::__forced_unwind&) {
  for (;;) pause();
}

/// `wait` must not throw.
void without_gil(const std::function<void()>& wait) {
  PyThreadState* state = PyEval_SaveThread();
  wait();
  unless_exiting([state] { PyEval_RestoreThread(state); });
}

}  // namespace

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

bool LongCall::ask(const std::function<void()>& callback) {
  std::unique_lock lock(mutex_);
  callback_ = &callback;
  changed_.notify_all();
  return changed_.wait(lock, stop_.get_token(), [this] { return callback_ == nullptr; });
}

void LongCall::await(const std::function<void()>& work) {
  std::jthread worker([&] {
    work();
    const std::lock_guard lock(mutex_);
    is_done_ = true;
    changed_.notify_all();
  });
  try {
    while (serve()) check_signals();
  } catch (...) {
    stop_.request_stop();
    without_gil([&] { worker.join(); });
    throw;
  }
}

/// Waits briefly, and runs the pending callback if there is one. Returns false once the work is
/// done.
bool LongCall::serve() {
  using namespace std::chrono_literals;
  const std::function<void()>* callback = nullptr;
  bool is_done = false;
  without_gil([&] {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, 50ms, [this] { return is_done_ || callback_ != nullptr; });
    callback = callback_;
    is_done = is_done_;
  });
  if (callback == nullptr) return !is_done;
  unless_exiting(*callback);
  const std::lock_guard lock(mutex_);
  callback_ = nullptr;
  changed_.notify_all();
  return true;
}

}  // namespace untwist::python
