// Decompresses gzip.

#include "core/compression/inflater.hpp"
#include "stages/read/decompressor.hpp"

namespace untwist {
namespace {

class Gzip final : public Decompressor {
 public:
  explicit Gzip(std::unique_ptr<Source> compressed)
      : Decompressor(std::move(compressed), "gzip", '\x1F') {}

 private:
  void start_member() override { inflater_.start(compression::Container::gzip); }
  Progress decompress(Bytes& in, Bytes& out) override { return inflater_.decompress(in, out); }

  compression::Inflater inflater_;
};

}  // namespace

std::unique_ptr<Source> from_gzip(std::unique_ptr<Source> compressed) {
  return std::make_unique<Gzip>(std::move(compressed));
}

}  // namespace untwist
