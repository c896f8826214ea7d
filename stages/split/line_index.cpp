#include "stages/split/line_index.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/text/text.hpp"

namespace untwist {

void LineIndex::scan(Buffer& block, const Kernels& kernels, Settings settings) {
  block.room(0);
  const std::string_view text = block.view();
  if (capacity_ < text.size() + kPadding + 1) {
    capacity_ = std::bit_ceil(text.size()) + kPadding + 1;
    starts_ = std::make_unique_for_overwrite<const char*[]>(capacity_);  // NOLINT(*-avoid-c-arrays)
  }
  starts_[0] = text.data();
  end_ = text.data() + text.size();
  began_with_lf_ = text.starts_with('\n');
  ended_with_cr_ =
      settings.endings == LineEndings::any && !settings.verbatim && text.ends_with('\r');
  counted_ = 0;
  if (!settings.each_line && count_only(text, kernels, settings.is_binary)) return;

  const LineSummary summary = kernels.find_line_ends(text, &starts_[1]);
  count_ = summary.line_ends;
  ascii_ = summary.ascii;
  if (settings.endings == LineEndings::lf_only || settings.verbatim) {
    if (summary.has_cr) forget_crs(settings);
  } else if (summary.has_cr || has_bom()) {
    rewrite(block, settings);
  }
}

// Counts the lines without indexing them, or returns false if the text may need rewriting. Checking
// the start first rejects most blocks with CRs cheaply.
bool LineIndex::count_only(std::string_view text, const Kernels& kernels, bool is_binary) {
  constexpr std::size_t kGlance = 512;
  if (!is_binary && text.substr(0, kGlance).find('\r') != std::string_view::npos) return false;
  const LineSummary summary = kernels.count_lines(text);
  const bool may_need_rewriting =
      !is_binary &&
      (summary.has_cr || (!summary.ascii && text.find(kByteOrderMark) != std::string_view::npos));
  if (summary.line_ends < 2 || may_need_rewriting) return false;
  starts_[1] = text.data() + text.find('\n') + 1;
  starts_[2] = text.data() + text.rfind('\n') + 1;
  count_ = 2;
  counted_ = summary.line_ends - 1;
  ascii_ = summary.ascii;
  return true;
}

bool LineIndex::has_bom() const {
  if (ascii_) return false;
  const Lines lines = located();
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (*lines.bounds[i] == kByteOrderMark[0] && lines[i].starts_with(kByteOrderMark)) return true;
  }
  return false;
}

// The scan treats every CR as a line ending. It is wrong about a CR that is not the last byte of
// one.
inline bool LineIndex::starts_line(const char* start, Settings settings) {
  if (start[-1] != '\r') return true;
  if (start < end_ && *start == '\n') return false;
  if (settings.endings == LineEndings::lf_or_crlf) ascii_ = false;
  return settings.endings == LineEndings::any && (start < end_ || !settings.verbatim);
}

void LineIndex::forget_crs(Settings settings) {
  const char** const first = &starts_[1];
  const auto is_wrong = [&](const char* start) { return !starts_line(start, settings); };
  count_ = std::remove_if(first, first + count_, is_wrong) - first;
}

// Normalizes the lines in place, compacting the block and updating the index.
void LineIndex::rewrite(Buffer& block, Settings settings) {
  char* to = block.data();
  const auto move = [&](std::string_view text) {
    std::memmove(to, text.data(), text.size());
    to += text.size();
  };
  const char* from = starts_[0];
  std::size_t kept = 0;
  for (std::size_t i = 1; i <= count_; ++i) {
    const std::string_view line(from, starts_[i] - 1);
    const bool is_crlf = starts_[i][-1] == '\r' && starts_[i] < end_ && *starts_[i] == '\n';
    if (!is_crlf && !starts_line(starts_[i], settings)) continue;
    if (is_crlf) ++i;
    from = starts_[i];
    move(kept == 0 ? line : without_bom(line));
    *to++ = '\n';
    starts_[++kept] = to;
  }
  move({from, end_});
  count_ = kept;
  end_ = to;
  block.resize(to - block.data());
}

}  // namespace untwist
