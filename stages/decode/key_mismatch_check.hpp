// Warns if the first lines of an input suggest that the key will not do what the user expects.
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

/// Looks for letters that are missing from the key's alphabet, and runs the key's `review`
/// function. Messages are sampled as they are decoded, so the check never delays output.
class KeyMismatchCheck {
 public:
  /// The check ends after this many lines or this many bytes. It takes more bytes if `review` needs
  /// a larger sample.
  static constexpr std::size_t kCheckedBytes = 1024;

  /// If `on` is false, the check does nothing.
  KeyMismatchCheck(bool on, const Kernels& kernels) : kernels_(&kernels), done_(!on) {}

  bool is_done() const { return done_; }

  /// Adds `messages` to the sample. A message may have several lines. Every call must pass the same
  /// `key`, which must stay alive until `conclude`.
  void observe(const Key& key, std::span<const Message> messages, Results& results);
  /// Like `observe`, for the messages of one record. A record without messages counts as an empty
  /// line. Otherwise an input of such records would never end the check, and would be decoded on
  /// one thread.
  void observe_record(const Key& key, std::span<const Message> messages, Results& results) {
    if (!done_) observe(key, messages.empty() ? std::array{Message{}} : messages, results);
  }
  /// Ends the check. Call it when no more messages will use the key.
  void conclude(Results& results);

 private:
  void add(std::string_view line, Results& results);
  void review(Results& results);
  void warn_of_alphabet(std::optional<std::string> warning, Results& results);

  const Kernels* kernels_;
  const Key* key_ = nullptr;
  /// The key's alphabet. It is null if there is none, or once it has caused a warning.
  const Alphabet* alphabet_ = nullptr;
  std::string sample_;
  std::size_t lines_ = 0;
  std::size_t review_size_ = 0;  ///< The sample size that `review` needs, or 0 if none is pending.
  bool done_;
};

/// Returns an observer that runs a `KeyMismatchCheck` for each step of a recipe.
std::unique_ptr<Observer> key_mismatch_observer(const Kernels& kernels);

}  // namespace untwist
