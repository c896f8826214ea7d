// Decompresses xz with liblzma, which verifies each stream's checksums.

#include <lzma.h>

#include <new>

#include "stages/read/decompressor.hpp"

namespace untwist {
namespace {

class Xz final : public Decompressor {
 public:
  Xz(std::unique_ptr<Source> compressed, std::uint32_t threads)
      : Decompressor(std::move(compressed), "xz", '\xFD'), threads_(threads) {}
  Xz(const Xz&) = delete;
  Xz& operator=(const Xz&) = delete;
  ~Xz() override { lzma_end(&stream_); }

 private:
  /// Allows a 128 MiB dictionary, twice that of `xz -9`, plus 1 MiB for the rest of the state. The
  /// buffers of several threads may use as much.
  static constexpr std::uint64_t kMaxMemory = 129 << 20;

  // Only a stream of several blocks, as `xz -T` writes it, can use several threads.
  void start_member() override {
    lzma_mt options{};
    options.threads = threads_;
    options.memlimit_threading = options.memlimit_stop = kMaxMemory;
    const lzma_ret status = threads_ > 1 ? lzma_stream_decoder_mt(&stream_, &options)
                                         : lzma_stream_decoder(&stream_, kMaxMemory, 0);
    if (status != LZMA_OK) throw std::bad_alloc();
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
      case LZMA_BUF_ERROR:  // It needs more input.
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

  std::uint32_t threads_;
  lzma_stream stream_{};
};

}  // namespace

std::unique_ptr<Source> from_xz(std::unique_ptr<Source> compressed) {
  const auto threads = static_cast<std::uint32_t>(compressed->threads());
  return std::make_unique<Xz>(std::move(compressed), threads);
}

}  // namespace untwist
