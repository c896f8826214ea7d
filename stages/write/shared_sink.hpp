// Lets several threads use one sink.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>

#include "stages/write/sink.hpp"

namespace untwist {

/// Uses a ticket lock to serve calls in arrival order. With a plain mutex, one busy thread could
/// starve the others.
class SharedSink final : public Sink {
 public:
  explicit SharedSink(std::shared_ptr<Sink> sink) : sink_(std::move(sink)) {}

  void write(std::string_view bytes) override {
    const Turn turn(*this);
    if (bytes.empty()) return;
    if (std::exchange(line_is_open_, false)) sink_->write("\n");
    sink_->write(bytes);
  }

  /// This keeps the records of two inputs from being joined.
  void leave_line_open() override {
    const Turn turn(*this);
    line_is_open_ = true;
  }
  void flush() override {
    const Turn turn(*this);
    sink_->flush();
  }
  std::optional<InputDiagnostic> close() override {
    const Turn turn(*this);
    return sink_->close();
  }

 private:
  class Turn {
   public:
    explicit Turn(SharedSink& sink) : sink_(&sink) {
      std::unique_lock lock(sink.mutex_);
      sink.served_.wait(lock,
                        [&sink, ticket = sink.tickets_++] { return ticket == sink.serving_; });
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() {
      const std::lock_guard lock(sink_->mutex_);
      ++sink_->serving_;
      sink_->served_.notify_all();
    }

   private:
    SharedSink* sink_;
  };

  std::shared_ptr<Sink> sink_;

  bool line_is_open_ = false;
  std::mutex mutex_;
  std::condition_variable served_;
  std::uint64_t tickets_ = 0;
  std::uint64_t serving_ = 0;
};

}  // namespace untwist
