#include "stages/split/line_assembler.hpp"

#include <fmt/core.h>

#include <array>
#include <new>
#include <utility>

#include "core/option_ref.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

/// Fails the input if it has a NUL byte near its start. The block is truncated at that byte.
void refuse_binary(Chunk& chunk) {
  if (chunk.offset >= kBinaryWindow) return;
  const std::size_t nul = chunk.block.view().substr(0, kBinaryWindow - chunk.offset).find('\0');
  if (nul == std::string_view::npos) return;
  chunk.block.resize(nul);
  chunk.fail(fmt::format(
      "the input has a NUL byte, so it is binary data or UTF-16 without a byte-order mark; convert "
      "UTF-16 with iconv, give {} to keep every byte of binary data, or give {} for text that "
      "contains NULs",
      option_ref("exact"), option_ref("binary")));
}

void drop_bom(Buffer& line) { line.remove_prefix(line.size() - without_bom(line.view()).size()); }

}  // namespace

void LineAssembler::find_lines(Chunk& chunk) const {
  if (!options_.binary && !options_.exact) refuse_binary(chunk);
  chunk.is_indexed = true;
  if (options_.exact) return index(chunk, LineEndings::lf_only);
  if (has_endings_) return index(chunk, detector_.endings());
  // A block without a CR has the same lines whichever endings the input turns out to have.
  chunk.is_indexed = chunk.block.view().find('\r') == std::string_view::npos;
  if (chunk.is_indexed) index(chunk, LineEndings::any);
}

void LineAssembler::index(Chunk& chunk, LineEndings endings) const {
  const bool may_be_too_long = chunk.block.size() > options_.max_line;
  const bool each_line =
      may_be_too_long || !chunk.results.is_plain() || decoder_->needs_each_line();
  chunk.lines.scan(chunk.block, *kernels_, {endings, each_line, verbatim_, takes_bytes_});
  if (chunk.ending == Ending::more) chunk.tally = decoder_->tally(chunk.lines.whole());
}

// A fragment's first line need not be its text's first line. If it ends in a lone CR and LFs end
// other lines, that CR may be text. So the blocks of such a fragment all pass through here.
void LineAssembler::detect_endings(Chunk& chunk) {
  const std::string_view block = chunk.block.view();
  detector_.add(block);
  const bool is_in_doubt = options_.fragment && detector_.endings() == LineEndings::any;
  has_endings_ = detector_.is_decided() && !is_in_doubt;
  if (!is_in_doubt || block.empty()) return;
  has_inner_lf_ |=
      std::exchange(after_lf_, block.ends_with('\n')) || block.find('\n') < block.size() - 1;
}

void LineAssembler::assemble(Chunk& chunk) {
  using enum InputGap::Cause;
  if (!options_.exact && !has_endings_) detect_endings(chunk);
  if (!chunk.is_indexed) index(chunk, detector_.endings());
  const bool cr_timed_out = chunk.timed_out && waits_briefly_for_lf();
  if (cr_timed_out) after_cr_ = end_line_at_cr(chunk);
  if (!chunk.timed_out) take_block(chunk);
  if (chunk.ending == Ending::more)
    offer_carried(chunk.timed_out && !cr_timed_out ? timed_out : block_ended, chunk);
  if (has_read_enough()) {
    // The error is past the point where decoding stopped. Drop it, because a smaller block would
    // not have reached it.
    chunk.error.reset();
    chunk.ending = Ending::end;
  }
  if (chunk.error) {
    report_gap(failed, {}, chunk);
    chunk.error->line = line_;
  }
  chunk.last = chunk.ending != Ending::more;
}

ReadTimeout LineAssembler::timeout() const {
  constexpr std::chrono::milliseconds kWaitForLf{20};
  return waits_briefly_for_lf() ? kWaitForLf : decoder_timeout_;
}

// If a block ends in a CR, its line is held until the next byte shows whether that is half of a
// CRLF. If a lone CR would end the line too, the line is held only if its whole ending has to be
// passed on, and the wait for a live input's next byte has a short timeout.
bool LineAssembler::holds_cr() const { return !options_.exact && carried_.view().ends_with('\r'); }

bool LineAssembler::end_line_at_cr(Chunk& chunk) {
  carried_.resize(carried_.size() - 1);
  return decode_carried(verbatim_ ? "\r" : "\n", chunk);
}

// Handles the LF of a CRLF that arrives after its line was passed on. In plain output the LF goes
// through the decoder, as an empty line with the same number, so that it stays in order if the
// decoder is still holding that line.
void LineAssembler::add_late_lf(Chunk& chunk) {
  Results& results = chunk.results;
  if (results.is_plain()) {
    --line_;
    decode_carried("\n", chunk);
  } else if (!results.wants_labels() && !results.muted && !results.listing) {
    results.output.append("\n");
  }
}

void LineAssembler::take_block(Chunk& chunk) {
  if (waits_briefly_for_lf() && !chunk.lines.began_with_lf() && !end_line_at_cr(chunk)) return;
  carried_ascii_ &= chunk.lines.is_ascii();
  if (take_lines(chunk) && carry(chunk.lines.tail(), chunk)) finish(chunk);
  after_cr_ = chunk.lines.ended_with_cr();
}

/// Returns how many bytes of `partial` the decoder has consumed.
std::size_t LineAssembler::report_gap(InputGap::Cause cause, std::string_view partial,
                                      Chunk& chunk) {
  if (may_be_bom(partial)) partial = {};
  if (!options_.exact) partial = without_cr(partial);
  const GapReply reply = decoder_->on_gap({cause, line_, partial}, chunk.results);
  decoder_timeout_ = reply.timeout;
  return reply.consumed;
}

void LineAssembler::offer_carried(InputGap::Cause cause, Chunk& chunk) {
  const std::size_t consumed = report_gap(cause, carried_.view(), chunk);
  carried_.remove_prefix(consumed);
  consumed_ += consumed;
}

bool LineAssembler::take_lines(Chunk& chunk) {
  const auto head = chunk.lines.head();
  if (!head) return true;
  if (!take_head(*head, chunk)) return false;
  carried_ascii_ = chunk.lines.is_ascii();
  chunk.body = chunk.lines.whole();
  std::visit([&](auto& lines) { lines.first_number = line_; }, chunk.body);
  std::optional<std::string_view> long_line;
  if (Lines* lines = std::get_if<Lines>(&chunk.body)) {
    const std::size_t fitting = count_fitting(*lines);
    if (fitting < lines->size()) long_line = (*lines)[fitting];
    *lines = lines->slice(0, fitting);
  }
  line_ += as_text(chunk.body).lines;
  // A line that is too long goes to the decoder at once, so the lines before it cannot wait.
  if (!long_line && chunk.lines.tail().size() <= options_.max_line && chunk.ending == Ending::more)
    chunk.decoder = decoder_->split(chunk.body, chunk.tally);
  if (!chunk.decoder) decoder_->decode(chunk.body, chunk.results);
  return !long_line || refuse_long_line(*long_line, chunk);
}

bool LineAssembler::take_head(std::string_view head, Chunk& chunk) {
  if (after_cr_ && chunk.lines.began_with_lf()) {
    if (verbatim_) add_late_lf(chunk);
    return true;
  }
  if (!verbatim_ && holds_cr() && chunk.lines.began_with_lf()) return end_line_at_cr(chunk);
  if (!carry(head, chunk)) return false;
  return decode_carried(with_end(head).substr(head.size()), chunk);
}

/// Returns how many lines come before the first one that is too long.
std::size_t LineAssembler::count_fitting(const Lines& lines) const {
  const std::size_t count = lines.size();
  std::size_t fitting = lines.text().size() > options_.max_line ? 0 : count;
  while (fitting < count && without_end(lines[fitting]).size() <= options_.max_line) ++fitting;
  return fitting;
}

bool LineAssembler::may_be_bom(std::string_view partial) const {
  return !options_.exact && consumed_ == 0 && kByteOrderMark.starts_with(partial);
}

std::string_view LineAssembler::without_end(std::string_view line) const {
  return verbatim_ && !options_.exact ? without_cr(line) : line;
}

bool LineAssembler::carry(std::string_view piece, Chunk& chunk) {
  try {
    carried_.append(piece);
  } catch (const std::bad_alloc&) {
    chunk.fail(fmt::format("this line does not fit in memory; a lower {} refuses such lines early",
                           option_ref("max-line")));
    return false;
  }
  if (!options_.exact && !verbatim_ && consumed_ == 0) drop_bom(carried_);
  const std::size_t size = carried_.size() - (holds_cr() ? 1 : 0);
  return may_be_bom(carried_.view()) || size <= line_room() ||
         refuse_long_line(carried_.view(), chunk);
}

bool LineAssembler::decode_carried(std::string_view line_end, Chunk& chunk) {
  if (without_end(carried_.view()).size() > line_room())
    return refuse_long_line(carried_.view(), chunk);
  carried_.append(line_end);
  consumed_ = 0;
  const std::array<const char*, 2> bounds{carried_.data(), carried_.data() + carried_.size()};
  decoder_->decode(Lines{bounds, line_++, carried_ascii_}, chunk.results);
  carried_.clear();
  return true;
}

void LineAssembler::finish(Chunk& chunk) {
  if (chunk.ending == Ending::more || (holds_cr() && !end_line_at_cr(chunk))) return;
  // With smaller blocks, the decoder would have seen the unfinished line before the failure.
  if (chunk.ending == Ending::failed) return offer_carried(InputGap::Cause::block_ended, chunk);
  // A decoder of raw bytes gets the remaining bytes as a partial line, so that no LF is added.
  if (takes_bytes_) offer_carried(InputGap::Cause::block_ended, chunk);
  const bool has_last_line = !carried_.empty() || (consumed_ > 0 && !takes_bytes_);
  const bool lacks_end = chunk.ending == Ending::end && has_last_line;
  if (lacks_end && !decode_carried("\n", chunk)) return;
  decoder_->finish(line_ - 1, chunk.results);
  if (lacks_end && (options_.exact || verbatim_) && decoder_->state() != InputState::aborted)
    chunk.results.drop_last_line_end();
  if (!carried_.empty()) reject_carried(chunk);
  if (!has_inner_lf_) return;
  chunk.results.report(
      {Severity::input_error, 1,
       fmt::format("this line ends in a lone CR and others end in LF, so in a {} it is unclear "
                   "whether a CR ends a line; decode the file whole",
                   option_ref("fragment"))});
}

void LineAssembler::reject_carried(Chunk& chunk) {
  constexpr const char* kCause =
      "this line is incomplete, because the file was rotated or truncated before it ended";
  if (!verbatim_) return chunk.results.reject(carried_.view(), line_, kCause);
  carried_.append("\n");
  chunk.results.reject_verbatim(carried_.view(), line_, kCause);
}

bool LineAssembler::refuse_long_line(std::string_view line, Chunk& chunk) {
  // With smaller blocks the decoder would have seen this much of the line, and the output must not
  // depend on the block size.
  report_gap(InputGap::Cause::block_ended, line.substr(0, line_room() + 1), chunk);
  chunk.fail(fmt::format("the line is longer than {} bytes; {} raises that limit",
                         options_.max_line, option_ref("max-line")));
  return false;
}

bool LineAssembler::has_read_enough() const {
  switch (decoder_->state()) {
    case InputState::reading:
      return false;
    case InputState::ended:
      return after_ == AfterContestInput::stop;
    case InputState::trailing_text:
      return after_ != AfterContestInput::drain;
    case InputState::aborted:
      break;
  }
  return true;
}

}  // namespace untwist
