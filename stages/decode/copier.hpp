// The decoder that changes nothing, for those who want only an input's regular lines.
#pragma once

#include <memory>

#include "stages/decode/decoder.hpp"

namespace untwist {

class Copier final : public Decoder {
 public:
  void decode(const Passage& passage, Results& results) override {
    results.output.append(as_text(passage).text);
  }
  bool needs_each_line() const override { return false; }
  std::unique_ptr<Decoder> split(const Passage& /*passage*/, const Tally& /*tally*/) override {
    return std::make_unique<Copier>();
  }
};

inline DecoderFactory copying() {
  return {[](const Helpers& /*helpers*/) { return std::make_unique<Copier>(); }};
}

}  // namespace untwist
