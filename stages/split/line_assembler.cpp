#include "stages/split/line_assembler.hpp"

#include <fmt/format.h>

#include <array>
#include <new>

#include "core/option_ref.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kBinaryWindow = 4096;

/// Ends the input at a NUL near its start.
void refuse_binary(Chunk& chunk) {
  if (chunk.offset >= kBinaryWindow) return;
  const std::size_t nul = chunk.block.view().substr(0, kBinaryWindow - chunk.offset).find('\0');
  if (nul == std::string_view::npos) return;
  chunk.block.resize(nul);
  chunk.fail(
      fmt::format("a NUL byte: this is binary data, or UTF-16 without a byte-order mark; convert "
                  "it with iconv, use {} to let NULs pass, or {} to keep every byte",
                  option_ref("binary"), option_ref("exact")));
}

void drop_bom(Buffer& line) { line.remove_prefix(line.size() - without_bom(line.view()).size()); }

}  // namespace

void LineAssembler::scan(Chunk& chunk) const {
  if (!options_.binary && !options_.exact) refuse_binary(chunk);
  const bool may_be_too_long = chunk.block.size() > options_.max_line;
  const bool each_line =
      may_be_too_long || !chunk.results.is_plain() || decoder_->needs_each_line();
  chunk.lines.scan(chunk.block, *kernels_, {options_.exact, each_line, keeps_layout_});
  if (chunk.ending == Ending::more) chunk.tally = decoder_->tally(chunk.lines.whole());
}

void LineAssembler::assemble(Chunk& chunk) {
  if (chunk.timed_out) {
    decoder_->pause(chunk.results);
  } else {
    carried_ascii_ &= chunk.lines.is_ascii();
    if (take_lines(chunk) && carry(chunk.lines.tail(), chunk)) finish(chunk);
    after_cr_ = chunk.lines.ended_with_cr();
  }

  if (has_read_enough()) {
    chunk.error.reset();  // It lies further on, where a smaller block would not have reached.
    chunk.ending = Ending::end;
  }
  if (chunk.error) {
    decoder_->break_off(chunk.results);
    chunk.error->line = line_;
  }
  chunk.last = chunk.ending != Ending::more;
}

bool LineAssembler::take_lines(Chunk& chunk) {
  const auto head = chunk.lines.head();
  if (!head) return true;
  if (!take_head(*head, chunk)) return false;
  carried_ascii_ = chunk.lines.is_ascii();

  chunk.body = chunk.lines.whole();
  bool all_fit = true;
  if (Lines* lines = std::get_if<Lines>(&chunk.body)) {
    lines->first_number = line_;
    all_fit = keep_fitting(*lines);
  }
  line_ += as_text(chunk.body).lines;

  if (all_fit && chunk.ending == Ending::more)
    chunk.decoder = decoder_->split(chunk.body, chunk.tally);
  if (!chunk.decoder) decoder_->decode(chunk.body, chunk.results);
  return all_fit || refuse_long_line(chunk);
}

bool LineAssembler::take_head(std::string_view head, Chunk& chunk) {
  if (after_cr_ && chunk.lines.began_with_lf()) {
    if (keeps_layout_) decoder_->finish_crlf(chunk.results);
    return true;
  }
  const std::string_view text = without_end(head);
  return carry(text, chunk) && decode_carried(with_end(head).substr(text.size()), chunk);
}

/// Drops the first line that is too long, with all after it. Returns whether there is none.
bool LineAssembler::keep_fitting(Lines& lines) const {
  const std::size_t count = lines.size();
  std::size_t fitting = lines.text().size() > options_.max_line ? 0 : count;
  while (fitting < count && without_end(lines[fitting]).size() <= options_.max_line) ++fitting;
  lines = lines.slice(0, fitting);
  return fitting == count;
}

std::string_view LineAssembler::without_end(std::string_view line) const {
  return options_.exact ? line : without_cr(line);
}

bool LineAssembler::carry(std::string_view piece, Chunk& chunk) {
  try {
    carried_.append(piece);
  } catch (const std::bad_alloc&) {
    chunk.fail(fmt::format("this line does not fit in memory; a lower {} refuses such lines early",
                           option_ref("max-line")));
    return false;
  }
  if (!options_.exact && !keeps_layout_) drop_bom(carried_);
  if (kByteOrderMark.starts_with(carried_.view())) return true;  // It may yet count for nothing.
  if (carried_.size() > options_.max_line) return refuse_long_line(chunk);
  decoder_->await_line(carried_.size(), chunk.results);
  return true;
}

bool LineAssembler::decode_carried(std::string_view line_end, Chunk& chunk) {
  if (carried_.size() > options_.max_line) return refuse_long_line(chunk);
  carried_.append(line_end);
  const std::array<const char*, 2> bounds{carried_.data(), carried_.data() + carried_.size()};
  decoder_->decode(Lines{bounds, line_++, carried_ascii_}, chunk.results);
  carried_.clear();
  return true;
}

void LineAssembler::finish(Chunk& chunk) {
  if (chunk.ending == Ending::more || chunk.ending == Ending::failed) return;
  const bool lacks_end = chunk.ending == Ending::end && !carried_.empty();
  if (lacks_end && !decode_carried("\n", chunk)) return;
  decoder_->finish(line_ - 1, chunk.results);
  if (lacks_end && (options_.exact || keeps_layout_) && decoder_->state() != InputState::over)
    chunk.results.drop_last_line_end();
  if (!carried_.empty()) reject_carried(chunk);
}

void LineAssembler::reject_carried(Chunk& chunk) {
  constexpr const char* kCause = "the file was rotated or truncated before this line's end";
  if (!keeps_layout_) return chunk.results.reject(carried_.view(), line_, kCause);
  carried_.append("\n");
  chunk.results.reject_whole(carried_.view(), line_, kCause);
}

bool LineAssembler::refuse_long_line(Chunk& chunk) {
  decoder_->await_line(options_.max_line + 1, chunk.results);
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
    case InputState::overrun:
      return after_ != AfterContestInput::drain;
    case InputState::over:
      break;
  }
  return true;
}

}  // namespace untwist
