// Finds the lines of a block, and makes them regular: LF at the end, no byte-order mark in front.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/text/buffer.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

/// A block is cut out of its input anywhere, so the first line may have begun in an earlier block
/// and keeps any mark, and a CRLF may be split. The stitcher mends both.
class LineIndex {
 public:
  struct Settings {
    bool exact;      ///< Only LF ends a line, and nothing is made regular.
    bool each_line;  ///< Without it, the whole lines may be only counted.
    /// Line endings and byte-order marks are kept. A CR at the end of the block is left in the
    /// tail, since an LF may follow it.
    bool verbatim = false;
  };

  /// Indexes `block`, which may shrink.
  void scan(Buffer& block, const Kernels& kernels, Settings settings);

  /// What precedes the last byte of the first line end, if there is one.
  std::optional<std::string_view> head() const {
    return count_ > 0 ? std::optional(located()[0]) : std::nullopt;
  }
  /// The lines that surely begin and end in the block. They have no numbers yet.
  LineRange whole() const {
    const Lines lines = located().from(count_ > 0 ? 1 : 0);
    return counted_ > 0 ? LineRange(CountedText{lines.text(), counted_, ascii_}) : lines;
  }
  /// What follows the last line end.
  std::string_view tail() const { return {starts_[count_], end_}; }

  std::size_t size_in_bytes() const { return count_ * sizeof(const char*); }
  bool is_ascii() const { return ascii_; }
  bool began_with_lf() const { return began_with_lf_; }
  bool ended_with_cr() const { return ended_with_cr_; }

 private:
  Lines located() const { return {{starts_.get(), count_ + 1}, 0, ascii_}; }
  bool count_only(std::string_view text, const Kernels& kernels);
  bool has_bom() const;
  void forget_crs(bool all);
  void rewrite(Buffer& block);

  // A vector would touch all its room, which is eight times the block's.
  std::unique_ptr<const char*[]> starts_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
  std::size_t counted_ = 0;  ///< The whole lines, if only their start and end were located.
  const char* end_ = nullptr;
  bool ascii_ = true;
  bool began_with_lf_ = false;
  bool ended_with_cr_ = false;
};

}  // namespace untwist
