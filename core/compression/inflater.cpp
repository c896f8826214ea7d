#include "core/compression/inflater.hpp"

#include <isa-l/crc.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>

namespace untwist::compression {

void Inflater::start(Container container) {
  isal_inflate_init(&state_);
  gzip_header_ = {};
  zlib_header_ = {};
  container_ = container;
  part_ = container == Container::none ? Part::body : Part::header;
  checksum_ = container == Container::zlib ? 1 : 0;
  trailer_ = 0;
  trailer_size_ = 0;
}

Progress Inflater::decompress(Bytes& in, Bytes& out) {
  if (part_ != Part::trailer && !inflate(in, out)) return Progress::damaged;
  return part_ == Part::trailer ? check_trailer(in) : Progress::within_member;
}

bool Inflater::inflate(Bytes& in, Bytes& out) {
  state_.next_in = in.data();
  state_.avail_in = in.size();
  state_.next_out = out.data();
  state_.avail_out = out.size();
  const bool good = (part_ != Part::header || read_header()) &&
                    (part_ != Part::body || isal_inflate(&state_) == ISAL_DECOMP_OK);
  std::size_t produced = out.size() - state_.avail_out;
  // ISA-L counts the bytes of an invalid match as output, although it has never written them.
  constexpr std::size_t kLongestMatch = 258;
  if (!good) produced -= std::min(produced, kLongestMatch);
  if (container_ == Container::gzip) checksum_ = crc32_gzip_refl(checksum_, out.data(), produced);
  if (container_ == Container::zlib) checksum_ = isal_adler32(checksum_, out.data(), produced);
  if (good) in = in.last(state_.avail_in);  // After an error, ISA-L may have counted below zero.
  out = out.subspan(produced);
  if (state_.block_state != ISAL_BLOCK_FINISH) return good;
  // Some versions of ISA-L keep the bytes that they have read beyond the last block.
  part_ = Part::trailer;
  std::uint64_t ahead = state_.read_in >> state_.read_in_length % 8;
  for (; trailer_size_ < state_.read_in_length / 8; ahead >>= 8)
    trailer_ |= (ahead & 0xFF) << 8 * trailer_size_++;
  return good;
}

// A header that is still incomplete is not an error.
bool Inflater::read_header() {
  const int status = container_ == Container::gzip ? isal_read_gzip_header(&state_, &gzip_header_)
                                                   : isal_read_zlib_header(&state_, &zlib_header_);
  if (status == ISAL_DECOMP_OK) part_ = Part::body;
  return status >= 0 && zlib_header_.dict_flag == 0;
}

// gzip's trailer holds the CRC-32 and then the uncompressed size, each as four little-endian bytes.
// zlib's holds the Adler-32 checksum, as four big-endian bytes.
Progress Inflater::check_trailer(Bytes& in) {
  const int size = container_ == Container::gzip ? 8 : container_ == Container::zlib ? 4 : 0;
  for (; trailer_size_ < size && !in.empty(); in = in.subspan(1))
    trailer_ |= std::uint64_t{in[0]} << 8 * trailer_size_++;
  if (trailer_size_ < size) return Progress::within_member;
  if (trailer_size_ > size) return Progress::followed_by_garbage;
  const std::uint64_t expected = container_ == Container::gzip
                                     ? checksum_ | std::uint64_t{state_.total_out} << 32
                                     : boost::endian::endian_reverse(checksum_);
  return trailer_ == expected ? Progress::member_ended : Progress::wrong_checksum;
}

}  // namespace untwist::compression
