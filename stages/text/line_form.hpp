// Line form: the key is given, and every line is a message.
#pragma once

#include <memory>

#include "core/kernels/kernels.hpp"
#include "stages/text/decoder.hpp"
#include "stages/text/inversion_watch.hpp"

namespace untwist {

class LineForm final : public Decoder {
 public:
  LineForm(std::shared_ptr<const Key> key, Label label, const Kernels& kernels, bool trims,
           bool watch_inversion = false)
      : key_(std::move(key)),
        label_(std::move(label)),
        kernels_(&kernels),
        watch_(watch_inversion),
        trims_(trims) {}

  void decode(const Lines& lines, Results& results) override;
  void finish(std::uint64_t last_line, Results& results) override;
  bool needs_each_line() const override;
  std::uint64_t tally(const Lines& lines) const override;
  std::unique_ptr<Decoder> split(const Lines& lines, std::uint64_t tally) override;

 private:
  std::shared_ptr<const Key> key_;
  Label label_;
  const Kernels* kernels_;
  InversionWatch watch_;
  bool trims_;
  Carry carry_;
};

}  // namespace untwist
