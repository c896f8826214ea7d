#include "stages/decode/string_runner.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace untwist {
namespace {

/// Returns the lines of `text` if normalizing would change any, and otherwise none. A last line
/// without an ending is given that of the first.
std::vector<TextLine> lines_to_restore(std::string_view text) {
  std::vector<TextLine> lines;
  if (text.find('\r') == std::string_view::npos &&
      text.find(kByteOrderMark) == std::string_view::npos)
    return lines;
  for (const LineEndings endings = line_endings_of(text); !text.empty();)
    lines.push_back(take_line(text, endings));
  if (lines.back().ending.empty()) lines.back().ending = lines.size() > 1 ? lines[0].ending : "\n";
  return lines;
}

}  // namespace

StringRunner::StringRunner(Settings settings, const Executor& executor)
    : settings_(std::move(settings)), executor_(&executor) {
  if (settings_.line_recipe) line_runner_.emplace(settings_.line_recipe);
}

StringRunner::Outcome StringRunner::run(std::string_view text, const DecoderFactory& decoders) {
  std::unique_ptr<Decoder> binary;
  if (decoders.make_for_binary)
    binary = decoders.make_for_binary([text](std::size_t /*size*/) { return text; }, *executor_);
  const LineForm form = binary ? LineForm::bytes : decoders.line_form;
  const bool normalizes = !settings_.exact && form == LineForm::normalized;
  std::vector<TextLine> lines = normalizes ? lines_to_restore(text) : std::vector<TextLine>();
  const TextLine last = lines.empty() ? TextLine{text, "\n"} : lines.back();
  start(binary ? std::move(binary) : decoders.make(*executor_), form, std::move(lines));
  std::string& output = outcome_.text;
  output.reserve(text.size() + 1);
  feed(text, Ending::end);
  assembler_.reset();
  // Raw bytes have no line endings, so a last LF or CR is already part of the result.
  if (form != LineForm::bytes && !text.empty() && is_line_end(text.back()))
    return std::move(outcome_);
  if (normalizes && without_bom(last.content).empty()) {
    output += last.content;  // Byte-order marks alone are not a line.
  } else if (ends_in_added_line_feed_) {
    output.resize(output.size() - (output.ends_with(last.ending) ? last.ending.size() : 1));
  }
  return std::move(outcome_);
}

std::span<StringRunner::Line> StringRunner::run_lines(std::span<const Line> texts,
                                                      std::span<const Line> keys) {
  line_results_.assign(texts.size(), std::nullopt);
  if (!line_runner_) return line_results_;
  copy_lines(texts);
  // Each text starts with a fresh key, so texts share a batch only if the key has no state.
  const bool can_batch = keys.empty() && !settings_.line_recipe->is_stateful();
  line_output_.resize(0);
  for (std::size_t first = 0, last = 0; first < lines_.size(); first = last) {
    const auto [index, ascii] = lines_[first];
    ++last;
    while (can_batch && last < lines_.size() && lines_[last].ascii == ascii) ++last;
    const std::span<Message> batch = std::span(line_messages_).subspan(first, last - first);
    line_runner_->reset();
    RecipeRunner::Input input{{batch, ascii, settings_.kernels, true}};
    if (!keys.empty()) input.record_keys = {&*keys[index], 1};
    line_runner_->apply(input, line_output_);
    // Only `run` can report such a result.
    if (!line_runner_->irreversible().empty()) return line_results_;
  }
  std::string_view output = line_output_.view();
  const bool checks_each = settings_.requires_utf8 && !is_utf8(output);
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const std::string_view result = take_result(line_messages_[i], output);
    if (line_messages_[i].result_size != Message::kBad && (!checks_each || is_utf8(result)))
      line_results_[lines_[i].index] = result;
  }
  return line_results_;
}

void StringRunner::copy_lines(std::span<const Line> texts) {
  static constexpr AsciiSet kAsciiWithinLine([](char c) { return !is_line_end(c); });
  // For longer lines, the overhead of the full pipeline is negligible.
  constexpr std::size_t kLongestLine = 64 << 10;
  const auto is_copied = [](Line text) {
    return text && !text->empty() && text->size() <= kLongestLine;
  };
  // Texts that are adjacent in memory, as those of a column usually are, are copied at once.
  line_input_.resize(0);
  std::string_view adjacent;
  for (const Line& text : texts) {
    if (!is_copied(text)) continue;
    if (text->begin() != adjacent.end())
      line_input_.append(std::exchange(adjacent, *text));
    else
      adjacent = {adjacent.begin(), text->end()};
  }
  line_input_.append(adjacent);

  lines_.clear();
  line_messages_.clear();
  std::string_view rest = line_input_.view();
  const char* ascii_end = rest.begin();
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (!is_copied(texts[i])) continue;
    const std::string_view line(rest.data(), texts[i]->size());
    if (ascii_end <= line.begin())
      ascii_end = rest.begin() + settings_.kernels->span(kAsciiWithinLine, rest);
    rest.remove_prefix(line.size());
    const bool ascii = line.end() <= ascii_end;
    if (!ascii && (line.starts_with(kByteOrderMark) || std::ranges::any_of(line, is_line_end)))
      continue;
    lines_.push_back({i, ascii});
    line_messages_.push_back({line});
  }
}

void StringRunner::start(std::unique_ptr<Decoder> decoder, LineForm form,
                         std::vector<TextLine> input_lines) {
  if (!input_lines.empty()) {
    formatter_.emplace(std::move(input_lines));
  } else if (!formatter_ || formatter_->layout() != Layout::plain) {
    formatter_.emplace(Layout::plain, "", *settings_.kernels);
  }
  const TextOptions any_text{.max_line = UINT64_MAX, .binary = true, .exact = settings_.exact};
  assembler_.emplace(std::move(decoder), form, any_text, AfterContestInput::drain,
                     *settings_.kernels);
  outcome_ = {};
  is_over_ = ends_in_added_line_feed_ = false;
}

void StringRunner::feed(std::string_view piece, Ending ending) {
  const bool is_long = piece.size() >= kLongText;
  const std::size_t block_size = is_long ? 256 << 10 : 64 << 10;
  const std::size_t round_size = block_size * (is_long ? 16 : 1);
  for (; piece.size() > round_size && !is_over_; piece.remove_prefix(round_size))
    run_blocks(piece.substr(0, round_size), block_size, Ending::more);
  if (!is_over_) run_blocks(piece, block_size, Ending::more);
  if (!is_over_ && ending != Ending::more) run_blocks({}, block_size, ending);
}

// The blocks go through each stage together, so that the parallel stages can use several threads.
void StringRunner::run_blocks(std::string_view text, std::size_t block_size, Ending ending) {
  std::size_t count = ending == Ending::more ? (text.size() + block_size - 1) / block_size : 1;
  if (chunks_.size() < count) chunks_.resize(count);
  const auto for_each_chunk = [&](const auto& work) {
    if (count > 1) return executor_->parallel_for_until_stopped(count, work);
    if (executor_->stop.stop_requested()) throw Stopped();
    if (count == 1) work(0);
  };
  for_each_chunk([&](std::size_t i) {
    Chunk& chunk = chunks_[i];
    chunk.clear();
    chunk.results.start(settings_.results, *formatter_, block_size);
    chunk.block.append(text.substr(i * block_size, block_size));
    chunk.text_bytes = chunk.block.size();
    chunk.ending = ending;
    assembler_->find_lines(chunk);
  });
  for (std::size_t i = 0; i < count; ++i) {
    assembler_->assemble(chunks_[i]);
    if (chunks_[i].last) count = i + 1;
  }
  for_each_chunk([&](std::size_t i) { chunks_[i].decode(); });
  for (std::size_t i = 0; i < count && !is_over_; ++i) collect(chunks_[i]);
}

void StringRunner::collect(Chunk& chunk) {
  chunk.results.run_ordered_work();
  Results& results = chunk.results;
  outcome_.text += results.output.view();
  std::ranges::move(results.diagnostics, std::back_inserter(outcome_.diagnostics));
  if (chunk.error) outcome_.diagnostics.push_back(*chunk.error);
  outcome_.match_stats.add(results.match_stats);
  if (results.cracked) outcome_.cracked = results.cracked;
  if (!results.output.empty() || results.lacks_line_ending)
    ends_in_added_line_feed_ = results.ends_in_added_line_feed();
  is_over_ = chunk.last || results.halted;
}

}  // namespace untwist
