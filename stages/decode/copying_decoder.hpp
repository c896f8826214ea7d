// A decoder that copies its input, for callers that only need the input as normalized lines. It
// bypasses the formatter, so it suits only the plain layout.
#pragma once

#include <memory>

#include "stages/decode/decoder.hpp"

namespace untwist {

class CopyingDecoder final : public Decoder {
 public:
  void decode(const LineRange& range, Results& results) override {
    results.output.append(as_text(range).text);
  }
  bool needs_each_line() const override { return false; }
  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return std::make_unique<CopyingDecoder>();
  }
};

inline DecoderFactory copying() {
  return {[](const Executor& /*executor*/) { return std::make_unique<CopyingDecoder>(); }};
}

}  // namespace untwist
