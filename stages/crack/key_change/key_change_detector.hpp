// Checks all of the plaintext while it is decoded, and reports the first line for which the key is
// doubtful.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "stages/crack/key_change/input_check.hpp"
#include "stages/decode/observer.hpp"

namespace untwist {

/// The start of the input is decoded and checked in order. After that, each worker screens its own
/// results, and passes on only what an `InputCheck` has to see.
class KeyChangeDetector final : public Observer {
 public:
  KeyChangeDetector(const Solution& solution, std::span<const LanguageModel* const> models,
                    const Kernels& kernels);

  bool can_split() const override { return check_->kinds().size() > 0; }
  void enter(const LineRange& range) override { range_ = as_text(range); }
  void observe(const Observation& seen, Results& results) override;
  void finish(Results& results) override;
  std::unique_ptr<Observer> split(const LineRange& range) override;

 private:
  /// Passes on what has to be checked in `text`, which is the start of the results.
  void screen(const Observation& seen, std::string_view text, Results& results) const;
  std::shared_ptr<Excerpt> copy(const Observation& seen, std::size_t begin, std::size_t end) const;

  std::shared_ptr<InputCheck> check_;
  CountedText range_{};
};

}  // namespace untwist
