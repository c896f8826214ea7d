// The unit of work: a block of one input's text, and all that the stages make of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "core/text/buffer.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/format/results.hpp"
#include "stages/split/line_index.hpp"

namespace untwist {

/// What came after a block.
enum class Ending : std::uint8_t {
  more,    ///< The input goes on.
  end,     ///< The input ended as it should.
  cut,     ///< A followed file was rotated or truncated, perhaps within a line.
  failed,  ///< The input could not be read any further.
};

/// The members stand in the order in which the stages fill them.
struct Chunk {
  std::uint64_t index = 0;  ///< Its place among its input's chunks.
  std::size_t weight = 0;   ///< Its share of the memory budget.

  // Read.
  std::uint64_t offset = 0;  ///< Of the block within the input's text.
  bool reserved = false;     ///< Whether the block is still to be read, on any thread.
  Buffer block;
  std::uint64_t text_bytes = 0;    ///< The block's size as it was read.
  std::uint64_t stored_bytes = 0;  ///< What it took of the file, before unpacking.
  bool paused = false;             ///< Whether the input had no more to give just then.
  bool timed_out = false;          ///< It gave nothing for as long as its decoder would wait.
  Ending ending = Ending::more;
  std::optional<InputDiagnostic>
      error;  ///< Why the input ends here; it is reported after the results.

  // Scan.
  LineIndex lines;
  Tally tally;  ///< Of the lines after the first.

  // Stitch.
  LineRange body;                    ///< The lines that are left for `decoder`,
  std::unique_ptr<Decoder> decoder;  ///< which is null if there are none.
  bool last = false;                 ///< Whether later chunks are to be ignored.

  // Decode.
  Results results;

  void decode() {
    if (decoder) decoder->decode(body, results);
    decoder.reset();
  }

  /// Once all earlier chunks have had their turn.
  void run_ordered_work() {
    for (const auto& work : std::exchange(results.ordered_work, {})) work(results);
  }

  void fail(std::string cause, std::uint64_t line = 0) {
    ending = Ending::failed;
    error = InputDiagnostic{Severity::fatal, line, std::move(cause)};
  }

  /// Readies a used chunk for another block, keeping the memory that it usually needs.
  void clear() {
    results.clear(text_bytes);
    decoder.reset();
    reserved = paused = timed_out = last = false;
    block.resize(0);
    text_bytes = stored_bytes = 0;
    tally = {};
    ending = Ending::more;
    error.reset();
  }
};

}  // namespace untwist
