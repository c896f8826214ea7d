#include "stages/read/decompressor.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace untwist {

std::string_view Decompressor::next_piece() {
  Bytes room = out_;
  while (room.size() == out_.size()) {
    if (is_fault(progress_)) throw Failure("{}", describe_fault(progress_, format_));
    if (unread_.empty() && !output_pending_ && !refill()) {
      if (progress_ == Progress::member_ended) break;
      // A decompressor's other threads may still have output.
      progress_ = decompress(unread_, room);
      if (room.size() < out_.size() || progress_ != Progress::within_member) continue;
      throw Failure("{}", describe_fault(progress_, format_));
    }
    if (progress_ == Progress::member_ended) find_member();
    if (progress_ == Progress::within_member) progress_ = decompress(unread_, room);
    output_pending_ = progress_ == Progress::within_member && room.empty();
  }
  return {reinterpret_cast<const char*>(out_.data()), out_.size() - room.size()};
}

bool Decompressor::refill() {
  unread_ = Bytes(in_).first(compressed_->read({reinterpret_cast<char*>(in_.data()), in_.size()}));
  return !unread_.empty();
}

void Decompressor::find_member() {
  const auto start = std::ranges::find_if(unread_, [](std::uint8_t byte) { return byte != 0; });
  unread_ = unread_.subspan(start - unread_.begin());
  if (unread_.empty()) return;
  progress_ = unread_[0] == first_byte_ ? Progress::within_member : Progress::followed_by_garbage;
  if (progress_ == Progress::within_member) start_member();
}

}  // namespace untwist
