// gzip through ISA-L: any number of members, each with its checksum verified.

#include <isa-l/igzip_lib.h>

#include <array>

#include "core/error.hpp"
#include "stages/io/source.hpp"

namespace untwist {
namespace {

/// It inflates into a buffer of its own. How much ISA-L yields before it meets damage depends on
/// the room it is given, and that must not vary with the chunk size.
class Gzip final : public PieceSource {
 public:
  explicit Gzip(std::unique_ptr<Source> packed) : packed_(std::move(packed)) {
    isal_inflate_init(&state_);
  }

 private:
  enum class Place : std::uint8_t { between_members, header, body };

  std::string_view next_piece() override {
    state_.next_out = out_.data();
    state_.avail_out = out_.size();
    while (state_.avail_out == out_.size()) {
      if (status_ == ISAL_INCORRECT_CHECKSUM) throw Failure("the gzip data fails its checksum");
      if (status_ < 0) throw Failure("the gzip data is damaged");
      if (state_.avail_in == 0 && !output_pending_ && !refill()) {
        if (place_ == Place::between_members) break;
        throw Failure("the gzip data is truncated");
      }
      step();
    }
    return {reinterpret_cast<const char*>(out_.data()), out_.size() - state_.avail_out};
  }

  bool refill() {
    state_.next_in = in_.data();
    state_.avail_in = packed_->read({reinterpret_cast<char*>(in_.data()), in_.size()});
    return state_.avail_in > 0;
  }

  void step() {
    if (place_ == Place::between_members) start_member();
    if (place_ == Place::header) {
      // isal_inflate can parse headers too, but forgets their flags between two calls.
      status_ = isal_read_gzip_header(&state_, &header_);
      if (status_ != ISAL_DECOMP_OK) return;
      place_ = Place::body;
    }
    status_ = isal_inflate(&state_);
    if (state_.block_state == ISAL_BLOCK_FINISH) place_ = Place::between_members;
    output_pending_ = place_ == Place::body && state_.avail_out == 0;
  }

  void start_member() {
    if (*state_.next_in != 0x1F) throw Failure("garbage follows the gzip data");
    isal_inflate_reset(&state_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    header_ = {};
    place_ = Place::header;
  }

  std::unique_ptr<Source> packed_;
  inflate_state state_{};
  isal_gzip_header header_{};
  Place place_ = Place::between_members;
  int status_ = ISAL_DECOMP_OK;
  bool output_pending_ = false;
  std::array<std::uint8_t, 64 << 10> in_;
  std::array<std::uint8_t, 256 << 10> out_;
};

}  // namespace

std::unique_ptr<Source> from_gzip(std::unique_ptr<Source> packed) {
  return std::make_unique<Gzip>(std::move(packed));
}

}  // namespace untwist
