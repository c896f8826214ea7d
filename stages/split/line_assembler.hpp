// Assembles an input's blocks into complete, numbered lines, and gives each chunk a decoder in the
// right state for its lines.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "stages/chunk.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// How much more to read once a contest input is complete.
enum class AfterContestInput : std::uint8_t {
  stop,   ///< Nothing, because a user is waiting at a terminal.
  check,  ///< Up to the first unexpected text.
  drain,  ///< Everything up to the end of the input.
};

class LineAssembler {
 public:
  LineAssembler(std::unique_ptr<Decoder> decoder, LineForm form, const TextOptions& options,
                AfterContestInput after, const Kernels& kernels)
      : decoder_(std::move(decoder)),
        options_(options.for_form(form)),
        after_(after),
        kernels_(&kernels),
        verbatim_(form == LineForm::verbatim || form == LineForm::quoted),
        takes_bytes_(form == LineForm::bytes),
        detector_(form == LineForm::quoted) {}

  /// Does the work that is independent of other chunks. Any number of threads may call it,
  /// concurrently with `assemble`.
  void find_lines(Chunk& chunk) const;

  /// Must be called on the chunks in order. Decodes the line that began in an earlier block. The
  /// block's remaining complete lines are left to `chunk.decoder` if the decoder can be split, and
  /// are decoded here otherwise.
  void assemble(Chunk& chunk);

  /// How long the next read of a live input may wait.
  ReadTimeout timeout() const;
  std::string_view unfinished_line() const { return carried_.view(); }

 private:
  void index(Chunk& chunk, LineEndings endings) const;
  void detect_endings(Chunk& chunk);
  bool holds_cr() const;
  bool waits_briefly_for_lf() const {
    return holds_cr() && detector_.endings() == LineEndings::any;
  }
  bool end_line_at_cr(Chunk& chunk);
  void add_late_lf(Chunk& chunk);
  void take_block(Chunk& chunk);
  std::size_t report_gap(InputGap::Cause cause, std::string_view partial, Chunk& chunk);
  void offer_carried(InputGap::Cause cause, Chunk& chunk);
  bool take_lines(Chunk& chunk);
  bool take_head(std::string_view head, Chunk& chunk);
  std::size_t count_fitting(const Lines& lines) const;
  std::string_view without_end(std::string_view line) const;
  bool may_be_bom(std::string_view partial) const;
  /// How many bytes the rest of the current line may have.
  std::uint64_t line_room() const { return options_.max_line - consumed_; }
  bool carry(std::string_view piece, Chunk& chunk);
  bool decode_carried(std::string_view line_end, Chunk& chunk);
  void finish(Chunk& chunk);
  void reject_carried(Chunk& chunk);
  bool refuse_long_line(std::string_view line, Chunk& chunk);
  bool has_read_enough() const;

  std::unique_ptr<Decoder> decoder_;
  TextOptions options_;
  AfterContestInput after_;
  const Kernels* kernels_;
  bool verbatim_;
  bool takes_bytes_;
  LineEndingDetector detector_;
  /// Tells the threads in `find_lines` that `detector_` will not change again.
  std::atomic<bool> has_endings_ = false;
  // These two are for a fragment whose first line ends in a lone CR.
  bool after_lf_ = false;
  bool has_inner_lf_ = false;
  ReadTimeout decoder_timeout_;
  Buffer carried_;  ///< The start of the line that the last block left unfinished.
  bool carried_ascii_ = true;
  std::uint64_t consumed_ = 0;  ///< How many earlier bytes of that line the decoder has taken.
  bool after_cr_ = false;       ///< The last line was ended at a CR, which may be half of a CRLF.
  std::uint64_t line_ = 1;      ///< The number of the next line.
};

}  // namespace untwist
