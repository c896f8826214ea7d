// A source whose first bytes can be inspected before they are read.
#pragma once

#include <exception>
#include <memory>

#include "core/text/buffer.hpp"
#include "stages/read/source.hpp"

namespace untwist {

class Lookahead final : public Source {
 public:
  explicit Lookahead(std::unique_ptr<Source> source) : source_(std::move(source)) {
    allow_threads(source_->threads());
  }

  /// Returns at least the first `size` bytes, or all the bytes if there are fewer. Must be called
  /// before `read`.
  std::string_view peek(std::size_t size);

  /// Permanently removes the first `count` peeked bytes.
  void drop(std::size_t count) { start_.remove_prefix(count); }

  /// Discards all peeked bytes, for a caller that reads the underlying source by position.
  void forget();

  std::size_t read(std::span<char> out) override;

 private:
  std::unique_ptr<Source> source_;
  Buffer start_;
  std::size_t handed_out_ = 0;
  bool ended_ = false;
  /// An error raised while peeking. `read` rethrows it after returning the bytes in `start_`.
  std::exception_ptr failure_;
};

}  // namespace untwist
