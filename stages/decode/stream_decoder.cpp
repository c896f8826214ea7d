#include "stages/decode/stream_decoder.hpp"

#include <algorithm>
#include <utility>

namespace untwist {
namespace {

/// Returns the size of the `lines` that come before the first one that is longer than `limit`.
std::size_t fitting_lines(std::string_view lines, std::uint64_t limit) {
  for (std::size_t start = 0, end = 0; lines.size() - start > limit; start = end + 1) {
    end = lines.find('\n', start);
    if (end - start > limit) return start;
  }
  return lines.size();
}

/// Decodes a block in the middle of the message, which cannot fail.
class BlockDecoder final : public Decoder {
 public:
  explicit BlockDecoder(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  void decode(const LineRange& range, Results& results) override {
    results.add_plain_part([&](Buffer& out) { stream_->write(as_text(range).text, out); });
  }

 private:
  std::unique_ptr<Stream> stream_;
};

}  // namespace

StreamDecoder::StreamDecoder(Settings settings, std::optional<Inference> inference,
                             std::vector<CipherState> states)
    : settings_(std::move(settings)),
      is_inferred_(inference.has_value()),
      inference_(inference.value_or(Inference{0, false})),
      stream_(settings_.recipe, settings_.max_record, *settings_.kernels, std::move(states)) {}

void StreamDecoder::decode(const LineRange& range, Results& results) {
  if (is_inferred_) return decode_inferred(std::get<Lines>(range), results);
  const CountedText text = as_text(range);
  write(text.text, text.first_number, results);
}

// The tally counts the lines if they can be decoded apart from the others, and is 0 otherwise.
Tally StreamDecoder::tally(const LineRange& range) const {
  const std::vector<Step>& steps = settings_.recipe->steps;
  const CountedText text = as_text(range);
  if (steps.size() > 1 || settings_.observe || text.lines == 0) return {};
  if (is_inferred_) {
    const auto& lines = std::get<Lines>(range);
    std::size_t longest = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) longest = std::max(longest, lines[i].size());
    if (longest > inference_.width) return {};
  }
  const Transform& code = *steps[0].key->transform;
  return {code.can_split_stream(text.text, text.lines, *settings_.kernels) ? text.lines : 0};
}

std::unique_ptr<Decoder> StreamDecoder::split(const LineRange& range, const Tally& tally) {
  if (tally.count == 0 || !is_plain_ || has_failed_ || inference_.may_be_records) return nullptr;
  std::unique_ptr<Stream> before = stream_.split(as_text(range).text);
  if (!before) return nullptr;
  has_just_split_ = true;
  // This is used only after encoding bytes as text, and such output never has a line feed.
  ends_in_line_feed_ = false;
  return std::make_unique<BlockDecoder>(std::move(before));
}

// A line that is not full width, or that ends in padding, ends the output of one encoder run. In
// JSON output, each such run is one record.
void StreamDecoder::decode_inferred(const Lines& lines, Results& results) {
  const std::string_view padding = settings_.recipe->steps[0].cipher->wrapping.padding;
  std::size_t start = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    if (line.empty() ||
        (line.size() == inference_.width && padding.find(line.back()) == std::string_view::npos))
      continue;
    inference_.may_be_records = false;
    write(lines.slice(start, i + 1).text(), lines.number(start), results);
    start = i + 1;
    if (line.size() > inference_.width)
      report_ambiguous_wrapping(lines.number(i), "this line is longer than the earlier ones",
                                results);
    if (results.wants_labels() && !output_.empty()) end_record(LineEnding::never, results);
  }
  write(lines.from(start).text(), lines.number(start), results);
}

// A line may be too long to fit in memory, so a partial line is consumed immediately. Text
// is cut at a character boundary, so that a diagnostic can show a whole character.
GapReply StreamDecoder::on_gap(const InputGap& gap, Results& results) {
  if (is_inferred_) return {};
  // The lines before this gap have not been written yet, so the partial line waits for the next.
  if (std::exchange(has_just_split_, false)) return {.timeout = std::chrono::milliseconds(0)};
  const std::string_view piece =
      settings_.recipe->reads_bytes() ? gap.partial : whole_characters(gap.partial);
  write(piece, gap.line, results);
  return {.consumed = piece.size()};
}

void StreamDecoder::write(std::string_view piece, std::uint64_t line, Results& results) {
  if (piece.empty() || has_failed_) return;
  if (record_line_ == 0) record_line_ = line;
  is_plain_ = results.is_plain();
  const bool holds = settings_.recipe->ignores_last_line_feed() && piece.ends_with('\n');
  if (std::exchange(holds_line_feed_, holds)) transform("\n", line - 1, results);
  if (holds) piece.remove_suffix(1);
  for (const bool expands = settings_.recipe->expands();
       expands && piece.size() > kExpandingSlice;) {
    const std::string_view slice = whole_characters(piece.substr(0, kExpandingSlice));
    transform(slice, line, results);
    line += std::ranges::count(slice, '\n');
    piece.remove_prefix(slice.size());
  }
  transform(piece, line, results);
}

void StreamDecoder::transform(std::string_view piece, std::uint64_t line, Results& results) {
  if (has_failed_) return;
  results.flush_if_large();
  const std::size_t start = output_.size();
  const bool good = stream_.write(piece, output_);
  take_output(start, results);
  if (good || has_failed_) return;
  const auto [cause, position] = stream_.error();
  fail(position ? line + std::ranges::count(piece.substr(0, *position), '\n') : record_line_, cause,
       results);
}

// Passes on as much output as the layout allows. Plain output needs no formatting, and output that
// is prefixed with a file name needs whole lines. Only JSON has to buffer a whole record.
void StreamDecoder::take_output(std::size_t start, Results& results) {
  const std::string_view added = output_.view().substr(start);
  if (added.empty()) return;
  if (settings_.observe) settings_.observe(added, results);
  ends_in_line_feed_ = added.ends_with('\n');
  inference_.may_be_records =
      inference_.may_be_records && is_text_ && added.find('\n') == std::string_view::npos;
  if (is_text_ && (inference_.may_be_records || settings_.recipe->completes_last_line())) {
    const std::string_view whole = whole_characters(unchecked_text_ += added);
    is_text_ = is_text(whole);
    unchecked_text_.erase(0, whole.size());
  }
  std::size_t ready = output_.size();
  if (!results.is_unprefixed() && !results.muted) {
    const std::size_t lines = results.wants_labels() ? 0 : added.rfind('\n') + 1;
    ready = lines > 0 ? fitting_lines(output_.view().substr(0, start + lines), settings_.max_record)
                      : 0;
  }
  if (ready > 0) results.add_part(output_.view().substr(0, ready), record_line_);
  output_.remove_prefix(ready);
  if (output_.size() <= settings_.max_record) return;
  fail(record_line_,
       fmt::format("the result is longer than {} bytes, and this output format must put it on one "
                   "line; {} raises that limit",
                   settings_.max_record, option_ref("max-line")),
       results);
}

void StreamDecoder::finish(std::uint64_t last_line, Results& results) {
  if (has_failed_) return;
  const std::size_t start = output_.size();
  const bool good = stream_.finish(output_);
  // An empty input has no record, unless it has a result, as it does when it is compressed.
  if (record_line_ == 0 && !has_record_ && output_.empty()) return;
  if (record_line_ == 0) record_line_ = std::max<std::uint64_t>(last_line, 1);
  take_output(start, results);
  if (has_failed_) return;
  if (!good) return fail(std::max(last_line, record_line_), stream_.error().cause, results);
  is_text_ = is_text_ && is_text(unchecked_text_);
  const bool ends_line = encodes() ? !settings_.recipe->has_binary_ciphertext()
                                   : is_text_ && settings_.recipe->completes_last_line();
  if (!has_record_ || !output_.empty())
    end_record(ends_line && !ends_in_line_feed_ ? LineEnding::always : LineEnding::never, results);
  if (inference_.may_be_records && is_text_)
    report_ambiguous_wrapping(
        0, "all lines are equally wide and the result is text without a line feed", results);
}

void StreamDecoder::end_record(LineEnding ending, Results& results) {
  const std::vector<Step>& steps = settings_.recipe->steps;
  const auto keyed = std::find_if(steps.rbegin(), steps.rend(),
                                  [](const Step& step) { return step.key->options.has_key(); });
  results.set_label(
      {keyed == steps.rend() ? "" : keyed->key->options.key_text(), settings_.cracked.get()});
  results.warn_unless_utf8(output_.view(), record_line_);
  if (results.is_unprefixed() || results.wants_labels() || !output_.empty()) {
    results.add(output_.view(), std::exchange(record_line_, 0), ending);
  } else if (!results.muted) {
    ++results.records;
  }
  output_.clear();
  has_record_ = true;
}

void StreamDecoder::fail(std::uint64_t line, std::string cause, Results& results) {
  has_failed_ = true;
  results.abandon_record(settings_.recipe->has_binary_ciphertext() ? 0 : line, std::move(cause));
}

void StreamDecoder::report_ambiguous_wrapping(std::uint64_t line, std::string_view evidence,
                                              Results& results) {
  if (has_failed_ || std::exchange(has_reported_ambiguity_, true)) return;
  results.report({Severity::input_error, line,
                  fmt::format("the first lines look wrapped, so the input was decoded as one "
                              "message, but {}; give {} if each line is a message, or else {}",
                              evidence, parameter::unit.ref("line"), parameter::unit.ref("file"))});
}

}  // namespace untwist
