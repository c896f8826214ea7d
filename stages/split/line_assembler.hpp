// Turns an input's blocks into whole, numbered lines, and tells each chunk where its decoder
// stands.
#pragma once

#include <cstdint>
#include <memory>

#include "stages/chunk.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// How far to read once the document is complete.
enum class AfterContestInput : std::uint8_t {
  stop,   ///< Not at all: a person at a terminal is waiting.
  check,  ///< Up to the first text that should not be there.
  drain,  ///< To the end.
};

class LineAssembler {
 public:
  LineAssembler(std::unique_ptr<Decoder> decoder, const TextOptions& options,
                AfterContestInput after, const Kernels& kernels)
      : decoder_(std::move(decoder)),
        options_(options),
        after_(after),
        kernels_(&kernels),
        keeps_layout_(decoder_->keeps_layout()) {}

  /// Does all that needs no other chunk. Any number of threads may call it, beside `assemble`.
  void scan(Chunk& chunk) const;

  /// Takes the chunks in order. It decodes the line that began in an earlier block, and leaves the
  /// block's own lines to `chunk.decoder` whenever the decoder can be split.
  void assemble(Chunk& chunk);

  ReadTimeout timeout() const { return decoder_->timeout(); }
  std::string_view unfinished_line() const { return carried_.view(); }

 private:
  bool take_lines(Chunk& chunk);
  bool take_head(std::string_view head, Chunk& chunk);
  bool keep_fitting(Lines& lines) const;
  std::string_view without_end(std::string_view line) const;
  bool carry(std::string_view piece, Chunk& chunk);
  bool decode_carried(std::string_view line_end, Chunk& chunk);
  void finish(Chunk& chunk);
  void reject_carried(Chunk& chunk);
  bool refuse_long_line(Chunk& chunk);
  bool has_read_enough() const;

  std::unique_ptr<Decoder> decoder_;
  TextOptions options_;
  AfterContestInput after_;
  const Kernels* kernels_;
  bool keeps_layout_;
  Buffer carried_;  ///< The start of the line that the last block left unfinished.
  bool carried_ascii_ = true;
  bool after_cr_ = false;
  std::uint64_t line_ = 1;  ///< The number of the next line.
};

}  // namespace untwist
