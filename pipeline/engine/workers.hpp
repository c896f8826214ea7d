// A job's pool of threads, which carry chunks and help with searches.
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

/// Threads start as they are needed. Asio's `thread_pool` would start all at once, and hang if one
/// failed to start. Any thread may call any member.
class Workers {
 public:
  explicit Workers(std::size_t threads) : size_(threads) {}
  ~Workers() { shut_down(); }

  /// It shrinks if the system allows no more threads, since fewer give the same result.
  std::size_t size() const { return size_; }

  /// `task` must not throw. Throws `Failure` if not even one thread can start.
  template <typename Task>
  void post(Task task) {
    grow();
    boost::asio::post(queue_, std::move(task));
  }

  /// For a task that queues its own sequel, which wakes no other thread.
  template <typename Task>
  void defer(Task task) {
    boost::asio::defer(queue_, std::move(task));
  }

  /// As `Executor::share`. The caller works too, so it needs no idle thread and may be a task.
  void share(std::size_t count, const Executor::Work& work);

  /// Waits for the running tasks, and drops all others. It is the one member not for a task.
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
