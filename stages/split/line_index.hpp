// Finds the lines of a block and normalizes them, so that they end in LF and do not start with a
// byte-order mark.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/text/buffer.hpp"
#include "core/text/line_endings.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

/// A block can start at any byte of its input. So its first line may have begun in an earlier block
/// and keeps any byte-order mark, and a CRLF may be split between blocks. `LineAssembler` handles
/// both cases.
class LineIndex {
 public:
  struct Settings {
    LineEndings endings;  ///< With `lf_only`, nothing is normalized.
    bool each_line;       ///< If false, the complete lines may be counted instead of indexed.
    /// Line endings and byte-order marks are kept.
    bool verbatim = false;
    bool is_binary = false;  ///< The lines may be counted whichever bytes they have.
  };

  /// Indexes `block`, which may shrink.
  void scan(Buffer& block, const Kernels& kernels, Settings settings);

  /// The text before the last byte of the first line ending, if the block has a line ending.
  std::optional<std::string_view> head() const {
    return count_ > 0 ? std::optional(located()[0]) : std::nullopt;
  }
  /// The lines that are known to begin and end within the block. They are not numbered yet.
  LineRange whole() const {
    const Lines lines = located().from(count_ > 0 ? 1 : 0);
    return counted_ > 0 ? LineRange(CountedText{lines.text(), counted_, 0, ascii_}) : lines;
  }
  /// The text after the last line ending. A CR at the end of the block is left here, unless it is
  /// known to end its line and need not be kept.
  std::string_view tail() const { return {starts_[count_], end_}; }

  std::size_t size_in_bytes() const { return count_ * sizeof(const char*); }
  bool is_ascii() const { return ascii_; }
  bool began_with_lf() const { return began_with_lf_; }
  bool ended_with_cr() const { return ended_with_cr_; }

 private:
  Lines located() const { return {{starts_.get(), count_ + 1}, 0, ascii_}; }
  bool count_only(std::string_view text, const Kernels& kernels, bool is_binary);
  bool has_bom() const;
  bool starts_line(const char* start, Settings settings);
  void forget_crs(Settings settings);
  void rewrite(Buffer& block, Settings settings);

  // A vector would initialize the whole allocation, which is eight times the size of the block.
  std::unique_ptr<const char*[]> starts_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
  /// The number of lines in `whole()` if they were only counted, and otherwise 0.
  std::size_t counted_ = 0;
  const char* end_ = nullptr;
  bool ascii_ = true;
  bool began_with_lf_ = false;
  bool ended_with_cr_ = false;
};

}  // namespace untwist
