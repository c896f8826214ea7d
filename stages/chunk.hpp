// The pipeline's unit of work: a block of one input's text, and everything that the stages produce
// from it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/text/buffer.hpp"
#include "stages/decode/decoder.hpp"
#include "stages/format/results.hpp"
#include "stages/split/line_index.hpp"

namespace untwist {

/// The state of the input after a block.
enum class Ending : std::uint8_t {
  more,    ///< More input may follow.
  end,     ///< The input ended normally.
  cut,     ///< A followed file was rotated or truncated, possibly in the middle of a line.
  failed,  ///< The input could not be read any further.
};

/// The members are grouped by the stage that fills them, in pipeline order.
struct Chunk {
  std::uint64_t index = 0;  ///< The chunk's sequence number within its flow.
  std::size_t weight = 0;   ///< The amount that the chunk counts against the memory budget.
  /// Blocks until this chunk's output may be written. The scheduler sets it, and the stages that
  /// assemble and decode may call it. Throws `Stopped` if the run ends first.
  std::function<void()> await_turn;

  // Read.
  bool is_first = false;     ///< Whether no earlier chunk belongs to the same input.
  std::uint64_t offset = 0;  ///< The offset of the block within the input's text.
  bool reserved = false;     ///< Whether the block is yet to be read, which any thread may do.
  Buffer block;
  std::uint64_t text_bytes = 0;    ///< The block's size before its lines were normalized.
  std::uint64_t stored_bytes = 0;  ///< The number of file bytes consumed, before decompression.
  bool paused = false;             ///< Whether the input had no more data available at the time.
  bool timed_out = false;          ///< Whether no data arrived within the read timeout.
  /// Whether the input has been silent for a while, although its decoder set no timeout.
  bool is_idle = false;
  Ending ending = Ending::more;
  /// The error that ends the input here. It is reported after the results.
  std::optional<InputDiagnostic> error;

  // Find lines.
  LineIndex lines;
  bool is_indexed = false;  ///< If not, `lines` and `tally` wait for the input's first line ending.
  Tally tally;  ///< The decoder's tally of the block's complete lines, excluding the first.

  // Assemble (see `LineAssembler::assemble`).
  LineRange body;                    ///< The lines that `decoder` has to decode.
  std::unique_ptr<Decoder> decoder;  ///< Null if no lines are left to decode.
  bool last = false;                 ///< Whether later chunks are to be ignored.

  // Decode.
  Results results;

  void decode() {
    if (decoder) decoder->decode(body, results);
    decoder.reset();
  }

  /// Ends the input with an error. `LineAssembler::assemble` adds the line number.
  void fail(std::string cause) {
    ending = Ending::failed;
    error = InputDiagnostic{Severity::fatal, 0, std::move(cause)};
  }

  /// Resets the chunk for another block. Buffers of a typical size keep their memory.
  void clear() {
    results.clear(text_bytes);
    decoder.reset();
    is_first = reserved = paused = timed_out = is_idle = last = false;
    block.resize(0);
    text_bytes = stored_bytes = 0;
    tally = {};
    ending = Ending::more;
    error.reset();
  }
};

}  // namespace untwist
