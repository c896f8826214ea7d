// Decompresses gzip with ISA-L, and verifies each member's checksum.

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "stages/read/decompressor.hpp"

namespace untwist {
namespace {

/// ISA-L is used in raw deflate mode, and this class checks the gzip trailer itself. Before version
/// 2.32, ISA-L's Arm code mistakes a request for any checksum for the last-block flag, and so
/// truncates valid data.
class Gzip final : public Decompressor {
 public:
  explicit Gzip(std::unique_ptr<Source> compressed)
      : Decompressor(std::move(compressed), "gzip", '\x1F') {
    isal_inflate_init(&state_);
  }

 private:
  enum class Part : std::uint8_t { header, body, trailer };

  void start_member() override {
    isal_inflate_reset(&state_);
    header_ = {};
    part_ = Part::header;
    crc_ = 0;
    trailer_size_ = 0;
  }

  Progress decompress(Bytes& in, Bytes& out) override {
    if (part_ != Part::trailer && !inflate(in, out)) return Progress::damaged;
    return part_ == Part::trailer ? check_trailer(in) : Progress::within_member;
  }

  bool inflate(Bytes& in, Bytes& out) {
    state_.next_in = in.data();
    state_.avail_in = in.size();
    state_.next_out = out.data();
    state_.avail_out = out.size();
    int status = ISAL_DECOMP_OK;
    if (part_ == Part::header) status = isal_read_gzip_header(&state_, &header_);
    if (status == ISAL_DECOMP_OK) {
      status = isal_inflate(&state_);
      part_ = state_.block_state == ISAL_BLOCK_FINISH ? Part::trailer : Part::body;
    }
    // Only some versions of ISA-L return the input that they have read beyond the last block.
    const std::size_t ahead = part_ == Part::trailer ? state_.read_in_length / 8 : 0;
    in = {state_.next_in - ahead, state_.avail_in + ahead};
    crc_ = crc32_gzip_refl(crc_, out.data(), out.size() - state_.avail_out);
    out = out.last(state_.avail_out);
    return status >= 0;
  }

  /// The trailer holds the CRC-32 and then the uncompressed size, each as four little-endian bytes.
  Progress check_trailer(Bytes& in) {
    constexpr int kSize = 8;
    for (; trailer_size_ < kSize && !in.empty(); ++trailer_size_, in = in.subspan(1))
      trailer_ = trailer_ >> 8 | std::uint64_t{in[0]} << 56;
    if (trailer_size_ < kSize) return Progress::within_member;
    const bool right = trailer_ == (crc_ | std::uint64_t{state_.total_out} << 32);
    return right ? Progress::member_ended : Progress::wrong_checksum;
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  Part part_ = Part::header;
  std::uint32_t crc_ = 0;
  std::uint64_t trailer_ = 0;
  int trailer_size_ = 0;
};

}  // namespace

std::unique_ptr<Source> from_gzip(std::unique_ptr<Source> compressed) {
  return std::make_unique<Gzip>(std::move(compressed));
}

}  // namespace untwist
