// Passes all of the plaintext through a `KeyChecker` while it is decoded, and reports the first
// line for which the key is doubtful.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "stages/crack/input_check.hpp"
#include "stages/decode/observer.hpp"

namespace untwist {

/// The start of the input is decoded and checked line by line in order. After that, each worker
/// screens its own results and checks their worst passages. The end of the input is always checked.
class KeyChangeDetector final : public Observer {
 public:
  KeyChangeDetector(const Solution& solution, std::span<const LanguageModel* const> models,
                    const Kernels& kernels);

  bool can_split() const override { return check_->has_learned(); }
  void enter(const LineRange& range) override;
  void observe(const Observation& seen, Results& results) override;
  void finish(Results& results) override;
  std::unique_ptr<Observer> split(const LineRange& range) override;

 private:
  void check_in_order(Excerpt pieces, Results& results) const;

  std::shared_ptr<InputCheck> check_;
  CountedText range_{};
  std::uint64_t offset_ = 0;    ///< The size of the input before `range_`.
  std::uint64_t observed_ = 0;  ///< The size of the results of `range_` so far.
};

}  // namespace untwist
