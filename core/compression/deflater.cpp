#include "core/compression/deflater.hpp"

#include <stdexcept>

namespace untwist::compression {

Deflater::Deflater(Container container) {
  isal_deflate_init(&state_);
  // At levels 1 and 2, the output of ISA-L 2.30 depends on the address of `state_`.
  state_.level = 3;
  state_.level_buf = workspace_.data();
  state_.level_buf_size = workspace_.size();
  if (container == Container::gzip) state_.gzip_flag = IGZIP_GZIP;
  if (container == Container::zlib) state_.gzip_flag = IGZIP_ZLIB;
}

void Deflater::write(std::string_view piece, Buffer& out) {
  while (!piece.empty()) {
    if (block_size_ == block_.size()) compress_block(false, out);
    const std::size_t count = piece.copy(&block_[block_size_], block_.size() - block_size_);
    block_size_ += count;
    piece.remove_prefix(count);
  }
}

void Deflater::compress_block(bool is_last, Buffer& out) {
  state_.next_in = reinterpret_cast<std::uint8_t*>(block_.data());
  state_.avail_in = block_size_;
  state_.end_of_stream = is_last ? 1 : 0;
  do {
    state_.avail_out = block_.size();
    state_.next_out = reinterpret_cast<std::uint8_t*>(out.extend(state_.avail_out));
    if (isal_deflate(&state_) != COMP_OK) throw std::logic_error("ISA-L refused its settings");
    out.resize(out.size() - state_.avail_out);
  } while (is_last ? state_.internal_state.state != ZSTATE_END : state_.avail_in > 0);
  block_size_ = 0;
}

}  // namespace untwist::compression
