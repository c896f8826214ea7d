// Warns a user whose first lines show that the key will not do what they expect.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/recipe/key.hpp"
#include "stages/decode/observer.hpp"
#include "stages/format/results.hpp"

namespace untwist {

/// It looks for letters that the key's alphabet lacks, and gives the key its `review`. Messages are
/// gathered as they pass, so no output waits for them.
class KeyMismatchCheck {
 public:
  /// It ends after this many bytes, unless the review wants more, or this many lines.
  static constexpr std::size_t kCheckedBytes = 1024;

  /// Unless it is `on`, it does nothing.
  KeyMismatchCheck(bool on, const Kernels& kernels) : kernels_(&kernels), done_(!on) {}

  bool is_done() const { return done_; }

  /// A message may be several lines. `key` must be the same, and last, until `conclude`.
  void see(const Key& key, std::span<const Message> messages, Results& results);
  /// The same for those of one record. If it has none it counts as an empty line, or such input
  /// would be watched on one thread for ever.
  void observe_record(const Key& key, std::span<const Message> messages, Results& results) {
    if (!done_) see(key, messages.empty() ? std::array{Message{}} : messages, results);
  }
  /// No more messages will have that key.
  void conclude(Results& results);

 private:
  void add(std::string_view line, Results& results);
  void review(Results& results);
  void warn_of_alphabet(std::optional<std::string> warning, Results& results);

  const Kernels* kernels_;
  const Key* key_ = nullptr;
  const Alphabet* alphabet_ = nullptr;  ///< The key's, while it may bring a warning.
  std::string sample_;
  std::size_t lines_ = 0;
  std::size_t review_size_ = 0;  ///< What the review wants of the sample, or 0 if none is due.
  bool done_;
};

/// Returns an observer that runs a `KeyMismatchCheck` for each step of a recipe.
std::unique_ptr<Observer> key_mismatch_observer(const Kernels& kernels);

}  // namespace untwist
