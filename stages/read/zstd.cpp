// Decompresses zstd with libzstd. The input may have any number of frames, and each frame's
// checksum is verified if present.

#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <new>

#include "core/error.hpp"
#include "stages/read/source.hpp"

namespace untwist {
namespace {

class Zstd final : public Source {
 public:
  explicit Zstd(std::unique_ptr<Source> compressed) : compressed_(std::move(compressed)) {
    if (!context_) throw std::bad_alloc();
  }

  /// A libzstd call that fails does not report how much it wrote. So each call either consumes
  /// input or produces output, never both, and no valid output is lost when an error follows it.
  std::size_t read(std::span<char> out) override {
    for (;;) {
      ZSTD_inBuffer no_input{nullptr, 0, 0};
      ZSTD_outBuffer output{out.data(), out.size(), 0};
      if (in_frame_) step(output, no_input);
      if (output.pos > 0) return output.pos;

      if (input_.pos == input_.size) input_ = {in_.data(), compressed_->read(in_), 0};
      if (input_.size == 0) {
        if (in_frame_) throw Failure("the zstd data is truncated, or garbage follows it");
        return 0;
      }
      ZSTD_outBuffer no_output{out.data(), 0, 0};
      step(no_output, input_);
    }
  }

 private:
  void step(ZSTD_outBuffer& output, ZSTD_inBuffer& input) {
    const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge) {
      throw Failure(
          "the zstd data needs a decompression window of over 128 MiB; decompress it with 'zstd "
          "-dc --long=31' and pipe it in");
    }
    if (ZSTD_isError(status) != 0) {
      throw Failure("the zstd data cannot be decompressed: {}", ZSTD_getErrorName(status));
    }
    in_frame_ = status != 0;
  }

  std::unique_ptr<Source> compressed_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer input_{nullptr, 0, 0};
  bool in_frame_ = false;
  std::array<char, 128 << 10> in_;
};

}  // namespace

std::unique_ptr<Source> from_zstd(std::unique_ptr<Source> compressed) {
  return std::make_unique<Zstd>(std::move(compressed));
}

}  // namespace untwist
