// Takes small samples of ciphertext and plaintext throughout an input, and passes them to a
// verifier that checks whether the key is still correct.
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

/// The messages at one position in the input, one per line. A sample may arrive in several pieces,
/// from several chunks.
struct KeySample {
  std::uint64_t number = 0;
  std::uint64_t bytes_represented = 0;  ///< The number of input bytes from this sample to the next.
  std::string ciphertext{};
  std::string plaintext{};
  bool closed = false;  ///< Whether this is the sample's last piece.
  /// The line number of the first message is `line` plus the number of line endings in `before`.
  /// They are counted only on demand, because that costs more than the check itself. `before` stays
  /// valid until the chunk's ordered work has run.
  std::uint64_t line = 0;
  std::string_view before{};
};

/// Checks the samples. The implementation, which runs key searches, is in key_verifier.cpp.
class KeyVerifier {
 public:
  virtual ~KeyVerifier() = default;

  /// Returns true only if a sample that starts with `plaintext` needs no further check. Any thread
  /// may call it.
  virtual bool is_surely_good(std::string_view plaintext) const = 0;
  /// Adds a piece of a sample. Pieces must be added in input order.
  virtual void add(KeySample piece, Results& results) = 0;
  /// Called at the end of the input, whose total length is `size` bytes.
  virtual void finish(std::uint64_t size, Results& results) = 0;
};

/// Tracks a position in an input and takes samples there. Sample positions depend only on byte
/// offsets, so they are the same for any chunk size.
class KeyChangeDetector final : public Observer {
 public:
  /// Samples are `kWidth` bytes long. They cover the first half MiB completely, and after that one
  /// starts every `kStride` bytes.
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
  std::string_view text_;                ///< The text of the current line range.
  std::uint64_t offset_ = 0;             ///< The range's byte offset in the input.
  std::uint64_t line_ = 0;               ///< The number of the range's first line.
  std::span<const char* const> bounds_;  ///< The range's line bounds, if it has them.
  std::uint64_t lines_ = 0;              ///< The number of lines in the range.
};

}  // namespace untwist
