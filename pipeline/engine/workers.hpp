// A job's thread pool, which processes chunks and runs key searches in parallel.
#pragma once

#include <atomic>
#include <boost/asio/defer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <cstddef>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/executor.hpp"

namespace untwist {

/// Threads are started on demand. Asio's `thread_pool` would start them all at once, and hang if
/// one failed to start. All member functions are thread-safe.
class Workers {
 public:
  explicit Workers(std::size_t threads) : size_(threads) {}
  ~Workers() { shut_down(); }

  /// The maximum number of threads. It shrinks if the system refuses to start another thread, which
  /// is safe because the results do not depend on the number of threads.
  std::size_t size() const { return size_; }

  /// `task` must not throw. Throws `Failure` if not even one thread can start.
  template <typename Task>
  void post(Task task) {
    grow();
    boost::asio::post(queue_, std::move(task));
  }

  /// Lets a task queue its own continuation without waking another thread.
  template <typename Task>
  void defer(Task task) {
    boost::asio::defer(queue_, std::move(task));
  }

  /// Implements `Executor::parallel_for`. The calling thread also does work, so this needs no idle
  /// thread and may be called from a task.
  void parallel_for(std::size_t count, const Executor::Work& work);

  /// Waits for the running tasks and discards the queued ones. This is the only member function
  /// that a task must not call.
  void shut_down();

 private:
  void grow();

  std::atomic<std::size_t> size_;
  boost::asio::io_context queue_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{
      queue_.get_executor()};
  std::mutex mutex_;  ///< Guards `threads_`.
  std::vector<std::jthread> threads_;
};

}  // namespace untwist
