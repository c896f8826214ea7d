// Shows a little of an input here and there, before and after decoding, to whoever checks the key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "stages/format/results.hpp"
#include "stages/split/batch.hpp"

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
class KeyChangeDetector {
 public:
  /// The first half MiB is covered whole, and after that there is a spot at every stride.
  static constexpr std::uint64_t kWidth = 512;
  static constexpr std::uint64_t kStride = 64 << 10;

  explicit KeyChangeDetector(std::shared_ptr<KeyVerifier> check) : check_(std::move(check)) {}

  /// Steps onto the next passage. The calls that follow are about it.
  void enter(const LineRange& range);

  /// One that stands before `record`.
  KeyChangeDetector at(const Record& record) const;

  /// For lines that were mapped as one message, each byte in its place.
  void see(std::string_view plaintext, Results& results) const;
  /// `mapped` is the batch's results, each with one byte after it.
  void see(Batch& batch, std::string_view mapped, Results& results) const;
  void finish(Results& results) const;

 private:
  class Pieces;

  std::uint64_t offset_of(const Record& record) const;

  std::shared_ptr<KeyVerifier> check_;
  std::string_view text_;                ///< The passage,
  std::uint64_t offset_ = 0;             ///< where it starts,
  std::uint64_t line_ = 0;               ///< its first line,
  std::span<const char* const> bounds_;  ///< those of its lines if it has them,
  std::uint64_t lines_ = 0;              ///< and how many it has.
};

}  // namespace untwist
