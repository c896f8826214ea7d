#include "stages/write/checker.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/decode/copying_decoder.hpp"
#include "stages/read/text_source.hpp"

namespace untwist {
namespace {

constexpr std::size_t kContext = 64;

std::string describe(std::optional<std::string_view> result,
                     std::optional<std::string_view> answer) {
  if (!result)
    return fmt::format("the output has ended, but the answer file continues with {}",
                       excerpt(*answer));
  if (!answer)
    return fmt::format("the answer file has ended, but the output continues with {}",
                       excerpt(*result));
  const std::size_t at = std::ranges::mismatch(*result, *answer).in1 - result->begin();
  const std::size_t from = at - std::min<std::size_t>(at, 20);
  return fmt::format("at column {} the output has {}, but the answer file has {}", at + 1,
                     excerpt(result->substr(from)), excerpt(answer->substr(from)));
}

}  // namespace

Checker::Checker(std::string answers_path, const OpenAnswers& open, bool exact,
                 const Kernels& kernels)
    : path_(std::move(answers_path)),
      results_({.exact = exact, .kernels = &kernels}, executor_),
      answers_({.exact = exact, .kernels = &kernels}, executor_) {
  results_.start(copying());
  answers_.start(copying());
  try {
    if (std::unique_ptr<Source> stored = open()) {
      TextSource answers(std::move(stored));
      answers.convert({.binary = true, .exact = exact});
      source_ = std::move(answers.text);
    } else {
      difference_ = InputDiagnostic{Severity::input_error, 0,
                                    fmt::format("the answer file {} is missing", path_)};
    }
  } catch (const Failure& failure) {
    difference_ = InputDiagnostic{Severity::fatal, 0, fmt::format("{}: {}", path_, failure.what())};
  }
}

void Checker::write(std::string_view bytes) {
  if (difference_) return;
  results_.feed(bytes);
  compare_results();
}

void Checker::compare_results() {
  std::string& lines = results_.outcome().text;
  for (const std::string_view line : split_lines(lines)) {
    if (!difference_) compare(line);
  }
  lines.clear();
}

std::optional<InputDiagnostic> Checker::close() {
  results_.finish();
  compare_results();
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
    if (answers_.unfinished_line().size() > limit) return answers_.unfinished_line();
    if (!source_) return std::nullopt;
    read_answers();
  }
  const std::string_view line = unread_.substr(0, unread_.find('\n'));
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  return line;
}

void Checker::read_answers() {
  constexpr std::size_t kBlockSize = 64 << 10;
  char* const block = block_.room(kBlockSize);
  const std::size_t size = source_->read({block, kBlockSize});
  answers_.outcome().text.clear();
  size > 0 ? answers_.feed({block, size}) : answers_.finish();
  if (size == 0) source_.reset();
  unread_ = answers_.outcome().text;
}

}  // namespace untwist
