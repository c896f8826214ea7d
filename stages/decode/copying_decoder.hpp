// A decoder that copies its input, for an empty recipe and for callers that only need normalized
// lines.
#pragma once

#include <memory>

#include "stages/decode/decoder.hpp"

namespace untwist {

/// Passes `lines` to the formatter unchanged.
inline void copy_lines(const Lines& lines, Results& results) {
  results.set_label({});
  for (std::size_t i = 0; i < lines.size(); ++i)
    results.add_verbatim(with_end(lines[i]), lines.number(i));
}

class CopyingDecoder final : public Decoder {
 public:
  void decode(const LineRange& range, Results& results) override {
    if (results.is_plain()) return results.output.append(as_text(range).text);
    copy_lines(std::get<Lines>(range), results);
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
