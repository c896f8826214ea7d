#include "core/ciphers/transforms/compressed.hpp"

#include <algorithm>

namespace untwist {

using compression::Bytes;
using compression::Progress;

bool Decompressing::write(std::string_view piece, Buffer& out) {
  // ISA-L does not write to its input.
  Bytes in(reinterpret_cast<std::uint8_t*>(const_cast<char*>(piece.data())), piece.size());
  while (!in.empty()) {
    if (progress_ == Progress::member_ended && !look_for_member(in[0])) return false;
    if (progress_ == Progress::member_ended) {
      in = in.subspan(1);
    } else if (!inflate(in, out)) {
      return false;
    }
  }
  return true;
}

bool Decompressing::finish(Buffer& /*out*/) {
  return progress_ == Progress::member_ended || fail_for(progress_);
}

bool Decompressing::start_member(compression::Container container) {
  if (!inflater_) inflater_ = std::make_unique_for_overwrite<compression::Inflater>();
  inflater_->start(container);
  progress_ = Progress::within_member;
  return true;
}

bool Decompressing::inflate(Bytes& in, Buffer& out) {
  constexpr std::size_t kMaxIn = 1 << 20;  // ISA-L's sizes have only 32 bits.
  // A large allocation for each short message would make the heap grow and shrink every time.
  const std::size_t room_size = std::min<std::size_t>(64 << 10, 4096 + 8 * in.size());
  Bytes slice = in.first(std::min(in.size(), kMaxIn));
  in = in.subspan(slice.size());
  for (bool is_full = true; is_full && progress_ == Progress::within_member;) {
    Bytes room(reinterpret_cast<std::uint8_t*>(out.room(room_size)), room_size);
    progress_ = inflater_->decompress(slice, room);
    is_full = room.empty();
    const std::size_t count = room_size - room.size();
    out.resize(out.size() + std::min<std::uint64_t>(count, limit_ - produced_));
    produced_ += count;
    if (produced_ > limit_) return fail_with(too_large("the message decompresses", limit_));
  }
  in = {slice.data(), slice.size() + in.size()};
  return !is_fault(progress_) || fail_for(progress_);
}

}  // namespace untwist
