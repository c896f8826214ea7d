// Decompresses xz with liblzma, which verifies each stream's checksums.

#include <lzma.h>

#include <new>

#include "stages/read/decompressor.hpp"

namespace untwist {
namespace {

class Xz final : public Decompressor {
 public:
  explicit Xz(std::unique_ptr<Source> compressed)
      : Decompressor(std::move(compressed), "xz", '\xFD') {}
  Xz(const Xz&) = delete;
  Xz& operator=(const Xz&) = delete;
  ~Xz() override { lzma_end(&stream_); }

 private:
  /// Allows a 128 MiB dictionary, twice that of `xz -9`, plus 1 MiB for the rest of the state.
  static constexpr std::uint64_t kMaxMemory = 129 << 20;

  void start_member() override {
    if (lzma_stream_decoder(&stream_, kMaxMemory, 0) != LZMA_OK) throw std::bad_alloc();
  }

  Progress decompress(Bytes& in, Bytes& out) override {
    stream_.next_in = in.data();
    stream_.avail_in = in.size();
    stream_.next_out = out.data();
    stream_.avail_out = out.size();
    const lzma_ret status = lzma_code(&stream_, LZMA_RUN);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    switch (status) {
      case LZMA_OK:
        return Progress::within_member;
      case LZMA_STREAM_END:
        return Progress::member_ended;
      case LZMA_MEMLIMIT_ERROR:
        return Progress::window_too_large;
      case LZMA_MEM_ERROR:
        throw std::bad_alloc();
      default:
        return Progress::damaged;
    }
  }

  lzma_stream stream_{};
};

}  // namespace

std::unique_ptr<Source> from_xz(std::unique_ptr<Source> compressed) {
  return std::make_unique<Xz>(std::move(compressed));
}

}  // namespace untwist
