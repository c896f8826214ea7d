// A source whose start can be looked at before it is read.
#pragma once

#include <exception>
#include <memory>

#include "core/text/buffer.hpp"
#include "stages/read/source.hpp"

namespace untwist {

class Lookahead final : public Source {
 public:
  explicit Lookahead(std::unique_ptr<Source> source) : source_(std::move(source)) {}

  /// The first `size` bytes, or all if there are fewer. It may return more. Call it before `read`.
  std::string_view peek(std::size_t size);

  /// Takes `count` of the bytes that were peeked off the start, for good.
  void drop(std::size_t count) { start_.remove_prefix(count); }

  /// Forgets what was peeked, for a caller that reads the source beneath by position.
  void forget();

  std::size_t read(std::span<char> out) override;

 private:
  std::unique_ptr<Source> source_;
  Buffer start_;
  std::size_t handed_out_ = 0;
  bool ended_ = false;
  std::exception_ptr failure_;  ///< Met while peeking, and due after `start_`.
};

}  // namespace untwist
