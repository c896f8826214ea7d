#include "stages/read/decompressor.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace untwist {

std::string_view Decompressor::next_piece() {
  Bytes room = out_;
  while (room.size() == out_.size()) {
    throw_any_fault();
    if (unread_.empty() && !output_pending_ && !refill()) {
      if (progress_ == Progress::member_ended) break;
      throw Failure("the {} data is truncated", format_);
    }
    if (progress_ == Progress::member_ended) find_member();
    if (progress_ == Progress::within_member) progress_ = decompress(unread_, room);
    output_pending_ = progress_ == Progress::within_member && room.empty();
  }
  return {reinterpret_cast<const char*>(out_.data()), out_.size() - room.size()};
}

void Decompressor::throw_any_fault() const {
  if (progress_ == Progress::damaged) throw Failure("the {} data is damaged", format_);
  if (progress_ == Progress::wrong_checksum)
    throw Failure("the {} data fails its checksum", format_);
  if (progress_ == Progress::window_too_large) {
    throw Failure(
        "the {0} data needs a window over 128M; decompress it with '{0} -dc' and pipe it in",
        format_);
  }
}

bool Decompressor::refill() {
  std::memmove(in_.data(), unread_.data() - kLookBack, kLookBack);
  const Bytes room = Bytes(in_).subspan(kLookBack);
  unread_ = room.first(0);  // Keeps `unread_` valid if the read throws and is retried.
  unread_ = room.first(compressed_->read({reinterpret_cast<char*>(room.data()), room.size()}));
  return !unread_.empty();
}

void Decompressor::find_member() {
  const auto start = std::ranges::find_if(unread_, [](std::uint8_t byte) { return byte != 0; });
  unread_ = unread_.subspan(start - unread_.begin());
  if (unread_.empty()) return;
  if (unread_[0] != first_byte_) throw Failure("garbage follows the {} data", format_);
  start_member();
  progress_ = Progress::within_member;
}

}  // namespace untwist
