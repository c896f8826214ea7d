#include "stages/io/checker.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

constexpr std::size_t kBlockSize = 64 << 10;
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

Checker::Checker(std::string answers_path, const Stop& stop) : path_(std::move(answers_path)) {
  Descriptor fd = open_for_reading(path_);
  if (!fd && errno == ENOENT) {
    difference_ = Note{Severity::verdict, 0, fmt::format("the answer file {} is missing", path_)};
    return;
  }
  try {
    reader_.emplace(std::make_unique<FileSource>(std::move(fd), stop), true, kBlockSize);
  } catch (const Failure& failure) {
    difference_ = Note{Severity::error, 0, fmt::format("{}: {}", path_, failure.what())};
  }
}

void Checker::write(std::string_view lines) {
  while (!lines.empty() && !difference_) {
    const std::size_t end = lines.find('\n');
    compare(lines.substr(0, end));
    lines.remove_prefix(end + 1);
  }
}

std::optional<Note> Checker::close() {
  if (!difference_) compare(std::nullopt);
  return difference_;
}

void Checker::compare(std::optional<std::string_view> result) {
  ++line_;
  try {
    const auto answer = next_answer(result.value_or("").size() + kContext);
    if (answer == result) return;
    difference_ =
        Note{Severity::verdict, 0,
             fmt::format("differs from {}:{}: {}", path_, line_, describe(result, answer))};
  } catch (const Failure& failure) {
    difference_ = Note{Severity::error, 0, fmt::format("{}: {}", path_, failure.what())};
  }
}

std::optional<std::string> Checker::next_answer(std::size_t limit) {
  std::string line;
  while (line.size() <= limit && (!unread_.empty() || refill())) {
    const std::size_t end = unread_.find('\n');
    line += unread_.substr(0, end);
    line.erase(0, line.size() - without_bom(line).size());
    unread_.remove_prefix(std::min(end, unread_.size() - 1) + 1);
    if (end != std::string_view::npos) return line;
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

bool Checker::refill() {
  while (unread_.empty() && chunk_.ending == Ending::more) {
    const bool after_cr = chunk_.lines.ended_with_cr();
    chunk_.clear();
    reader_->fetch(chunk_);
    chunk_.lines.scan(chunk_.block, best_kernels());
    unread_ = chunk_.block.view().substr(after_cr && chunk_.lines.began_with_lf() ? 1 : 0);
  }
  if (unread_.empty() && chunk_.error) throw Failure("{}", chunk_.error->text);
  return !unread_.empty();
}

}  // namespace untwist
