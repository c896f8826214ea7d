// Decompresses bzip2 with libbz2, which verifies each block's checksum.

#include <bzlib.h>

#include <new>

#include "stages/read/decompressor.hpp"

namespace untwist {
namespace {

class Bzip2 final : public Decompressor {
 public:
  explicit Bzip2(std::unique_ptr<Source> compressed)
      : Decompressor(std::move(compressed), "bzip2", 'B') {}
  Bzip2(const Bzip2&) = delete;
  Bzip2& operator=(const Bzip2&) = delete;
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

 private:
  void start_member() override {
    BZ2_bzDecompressEnd(&stream_);
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  Progress decompress(Bytes& in, Bytes& out) override {
    stream_.next_in = reinterpret_cast<char*>(in.data());
    stream_.avail_in = in.size();
    stream_.next_out = reinterpret_cast<char*>(out.data());
    stream_.avail_out = out.size();
    const int status = BZ2_bzDecompress(&stream_);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    if (status == BZ_STREAM_END) return Progress::member_ended;
    return status == BZ_OK ? Progress::within_member : Progress::damaged;
  }

  bz_stream stream_{};
};

}  // namespace

std::unique_ptr<Source> from_bzip2(std::unique_ptr<Source> compressed) {
  return std::make_unique<Bzip2>(std::move(compressed));
}

}  // namespace untwist
