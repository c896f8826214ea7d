#include "stages/write/checker.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/decode/copying_decoder.hpp"

namespace untwist {
namespace {

constexpr std::size_t kContext = 64;

std::string describe(std::optional<std::string_view> result,
                     std::optional<std::string_view> answer) {
  if (!result) return fmt::format("the results have ended, but the answer is {}", excerpt(*answer));
  if (!answer) return fmt::format("the answers have ended, but the result is {}", excerpt(*result));
  const std::size_t at = std::ranges::mismatch(*result, *answer).in1 - result->begin();
  const std::size_t from = at - std::min<std::size_t>(at, 20);
  return fmt::format("at column {} the result has {} and the answer {}", at + 1,
                     excerpt(result->substr(from)), excerpt(answer->substr(from)));
}

}  // namespace

Checker::Checker(std::string answers_path, bool exact, const Kernels& kernels, const Stop& stop)
    : path_(std::move(answers_path)), exact_(exact), kernels_(&kernels) {
  Descriptor fd = open_for_reading(path_);
  if (!fd && errno == ENOENT) {
    difference_ = InputDiagnostic{Severity::input_error, 0,
                                  fmt::format("the answer file {} is missing", path_)};
    return;
  }
  try {
    answers_.emplace(std::make_unique<FileSource>(std::move(fd), stop),
                     std::make_unique<CopyingDecoder>(), kernels, exact);
  } catch (const Failure& failure) {
    difference_ = InputDiagnostic{Severity::fatal, 0, fmt::format("{}: {}", path_, failure.what())};
  }
}

// A code can decode to CRs and byte-order marks, which the answers would not have kept.
void Checker::write(std::string_view lines) {
  if (lines.empty() || difference_) return;
  const bool after_cr = std::exchange(after_cr_, !exact_ && lines.ends_with('\r'));
  if (after_cr && lines.starts_with('\n')) return write(lines.substr(1));
  results_.append(lines);
  if (!lines.ends_with('\n')) results_.append("\n");
  index_.scan(results_, *kernels_, {.exact = exact_, .each_line = true});
  const std::string_view first = index_.head().value();
  compare(exact_ ? first : without_bom(first));
  const Lines others = std::get<Lines>(index_.whole());
  for (std::size_t i = 0; i < others.size() && !difference_; ++i) compare(others[i]);
  results_.clear();
}

std::optional<InputDiagnostic> Checker::close() {
  if (!difference_) compare(std::nullopt);
  return difference_;
}

void Checker::compare(std::optional<std::string_view> result) {
  ++line_;
  try {
    const auto answer = next_answer(result.value_or("").size() + kContext);
    if (answer == result) return;
    difference_ = InputDiagnostic{
        Severity::input_error, 0,
        fmt::format("differs from {}:{}: {}", path_, line_, describe(result, answer))};
  } catch (const Failure& failure) {
    difference_ = InputDiagnostic{Severity::fatal, 0, fmt::format("{}: {}", path_, failure.what())};
  }
}

std::optional<std::string_view> Checker::next_answer(std::size_t limit) {
  while (unread_.empty()) {
    if (answers_->unfinished_line().size() > limit) return answers_->unfinished_line();
    if (fault_) throw Failure("{}", fault_->text);
    const Chunk* chunk = answers_->next();
    if (chunk == nullptr) return std::nullopt;
    unread_ = chunk->results.output.view();
    fault_ = chunk->error;
  }
  const std::string_view line = unread_.substr(0, unread_.find('\n'));
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  return line;
}

}  // namespace untwist
