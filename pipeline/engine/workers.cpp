#include "pipeline/engine/workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>

#include "stages/system/thread.hpp"

namespace untwist {
namespace {

/// The state of one call to `parallel_for`. A helper task may start after that call has returned,
/// and then finds no work left.
class SharedWork {
 public:
  SharedWork(std::size_t count, const Executor::Work& work) : count_(count), work_(&work) {}

  void help() {
    std::unique_lock lock(mutex_);
    while (taken_ < count_ && !failure_) {
      const std::size_t number = taken_++;
      lock.unlock();
      std::exception_ptr failure = attempt(number);
      lock.lock();
      if (!failure_) failure_ = std::move(failure);
      ++done_;
    }
    all_done_.notify_one();
  }

  /// Call this after `help`, so that no work items are left unclaimed.
  void wait() {
    std::unique_lock lock(mutex_);
    all_done_.wait(lock, [this] { return done_ == taken_; });
    count_ = 0;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  std::exception_ptr attempt(std::size_t number) const try {
    (*work_)(number);
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }

  std::size_t count_;
  const Executor::Work* work_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  std::size_t taken_ = 0;
  std::size_t done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void Workers::parallel_for(std::size_t count, const Executor::Work& work) {
  const auto shared = std::make_shared<SharedWork>(count, work);
  for (std::size_t thread = 1; thread < std::min(count, size()); ++thread) {
    try {
      post([shared] { shared->help(); });
    } catch (const std::exception&) {
      break;  // This thread can do the work alone, and must still wait for tasks already posted.
    }
  }
  shared->help();
  shared->wait();
}

void Workers::shut_down() {
  std::unique_lock lock(mutex_);
  queue_.stop();
  std::vector<std::jthread> running = std::exchange(threads_, {});
  lock.unlock();
  for (std::jthread& thread : running) thread.join();
}

void Workers::grow() {
  const std::lock_guard lock(mutex_);
  if (threads_.size() >= size_ || queue_.stopped()) return;
  try {
    threads_.push_back(start_thread([this] { queue_.run(); }));
  } catch (const Failure&) {
    if (threads_.empty()) throw;
    size_ = threads_.size();
  }
}

}  // namespace untwist
