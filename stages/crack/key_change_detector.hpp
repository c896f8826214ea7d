// Shows a little of an input here and there, before and after decoding, to whoever checks the key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "stages/decode/observer.hpp"

namespace untwist {

/// The messages at one place, each as a line. It may come in several pieces, from several chunks.
struct KeySample {
  std::uint64_t number = 0;
  std::uint64_t stands_for = 0;  ///< The bytes up to the next.
  std::string ciphertext{};
  std::string plaintext{};
  bool closed = false;  ///< No more pieces will come.
  /// Its first message is at `line` plus the line ends in `before`, which would cost more to count
  /// than the check does. `before` lasts until the chunk has had its turn.
  std::uint64_t line = 0;
  std::string_view before{};
};

/// What judges the spots. It lives with the searches, in crack/key_check.cpp.
class KeyVerifier {
 public:
  virtual ~KeyVerifier() = default;

  /// On any thread: true only if no spot that starts so needs a closer look.
  virtual bool is_surely_good(std::string_view plaintext) const = 0;
  /// In the input's order.
  virtual void add(KeySample piece, Results& results) = 0;
  /// The input had `size` bytes.
  virtual void finish(std::uint64_t size, Results& results) = 0;
};

/// A place in an input. The spots go by its bytes alone, so they are the same for any chunks.
class KeyChangeDetector final : public Observer {
 public:
  /// The first half MiB is covered whole, and after that there is a spot at every stride.
  static constexpr std::uint64_t kWidth = 512;
  static constexpr std::uint64_t kStride = 64 << 10;

  explicit KeyChangeDetector(std::shared_ptr<KeyVerifier> check) : check_(std::move(check)) {}

  void enter(const LineRange& range) override;
  void observe(const Observation& seen, Results& results) override;
  void finish(Results& results) override;
  std::unique_ptr<Observer> split(const LineRange& range) override;

  /// Returns a detector that is positioned before `record`.
  std::unique_ptr<Observer> at(const Record& record) const;

 private:
  class Pieces;

  /// Observes lines that were transformed as one message, with each byte in its original place.
  void see(std::string_view plaintext, Results& results) const;
  void see(Batch& batch, std::string_view mapped, Results& results) const;

  std::uint64_t offset_of(const Record& record) const;

  std::shared_ptr<KeyVerifier> check_;
  std::string_view text_;                ///< The passage,
  std::uint64_t offset_ = 0;             ///< where it starts,
  std::uint64_t line_ = 0;               ///< its first line,
  std::span<const char* const> bounds_;  ///< those of its lines if it has them,
  std::uint64_t lines_ = 0;              ///< and how many it has.
};

}  // namespace untwist
