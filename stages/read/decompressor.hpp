// What gzip, xz and bzip2 have in common: members back to back, perhaps padded with NULs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "stages/read/source.hpp"

namespace untwist {

/// It unpacks into a buffer of its own. How much a library yields before it meets damage depends on
/// the room it is given, and that must not vary with the chunk size.
class Decompressor : public PieceSource {
 protected:
  using Bytes = std::span<std::uint8_t>;

  /// How far a format may move the start of its input back, for bytes that it has read ahead.
  static constexpr std::size_t kLookBack = 8;

  enum class Progress : std::uint8_t {
    within_member,
    member_ended,
    damaged,
    wrong_checksum,
    too_wide,  ///< It would take too much memory.
  };

  /// Every member starts with `first_byte`.
  Decompressor(std::unique_ptr<Source> compressed, std::string_view format, char first_byte)
      : compressed_(std::move(compressed)), format_(format), first_byte_(first_byte) {}

  virtual void start_member() = 0;
  /// Unpacks what it can, and leaves in `in` and `out` what it has not used of them.
  virtual Progress decompress(Bytes& in, Bytes& out) = 0;

 private:
  std::string_view next_piece() final;
  void throw_any_fault() const;
  bool refill();
  void find_member();

  std::unique_ptr<Source> compressed_;
  std::string_view format_;
  std::uint8_t first_byte_;
  Progress progress_ = Progress::member_ended;
  bool output_pending_ = false;
  std::array<std::uint8_t, kLookBack + (64 << 10)> in_{};
  Bytes unread_ = Bytes(in_).subspan(kLookBack, 0);
  std::array<std::uint8_t, 256 << 10> out_;
};

}  // namespace untwist
