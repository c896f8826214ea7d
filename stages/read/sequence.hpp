// One input through all the stages on the calling thread, where a job would be too much.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "stages/read/reader.hpp"
#include "stages/split/line_assembler.hpp"

namespace untwist {

/// Under these, a line may have any length, and NULs.
inline TextOptions any_text(bool exact) {
  return {.max_line = UINT64_MAX, .binary = true, .exact = exact};
}

/// It makes no system calls but its source's. It takes `any_text`, and its results are plain.
class Sequence {
 public:
  /// Throws `Failure` if what `source` holds is refused.
  Sequence(std::unique_ptr<Source> source, std::unique_ptr<Decoder> decoder, const Kernels& kernels,
           bool exact, ResultOptions options = {}, LineForm form = LineForm::normalized);

  /// Reads and decodes another block, whose chunk lasts until the next call. Null after the last.
  const Chunk* next();

  /// The start of the line that the last block left open.
  std::string_view unfinished_line() const { return assembler_.unfinished_line(); }

 private:
  Reader reader_;
  LineAssembler assembler_;
  ResultOptions options_;
  Formatter formatter_{Layout::plain, ""};
  Chunk chunk_;
};

}  // namespace untwist
