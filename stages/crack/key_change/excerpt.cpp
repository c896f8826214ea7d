#include "stages/crack/key_change/excerpt.hpp"

#include <algorithm>

#include "core/crack/screening/key_checker.hpp"

namespace untwist {
namespace {

constexpr std::size_t kLongestUncutWord = 64;

std::size_t count_line_ends(std::string_view text) {
  return best_kernels().count_lines(text).line_ends;
}

}  // namespace

std::size_t passage_start(std::string_view text, std::size_t end) {
  const std::size_t at = end - std::min(end, kPassageBytes);
  const std::size_t far = at - std::min(at, kPassageBytes + kLongestUncutWord);
  const std::size_t line_end = text.substr(far, at - far).rfind('\n');
  if (line_end != std::string_view::npos || far == 0) return far + line_end + 1;
  return far + text.substr(far, kLongestUncutWord).find(' ') + 1;
}

std::size_t passage_end(std::string_view text, std::size_t at) {
  text = text.substr(0, at + kPassageBytes + kLongestUncutWord);
  const std::size_t line_end = text.find('\n', at);
  const std::size_t gap =
      line_end != std::string_view::npos ? line_end : text.find(' ', at + kPassageBytes);
  return gap == std::string_view::npos ? text.size() : gap + 1;
}

Excerpt::Excerpt(std::string_view plaintext, std::uint64_t line)
    : ciphertext_(plaintext), messages_{{0, line, true}} {
  plaintext_.append(plaintext);
}

Excerpt::Excerpt(const Observation& seen, const CountedText& range, std::size_t begin,
                 std::size_t end)
    : ciphertext_(seen.results.substr(begin, end - begin)) {
  plaintext_.append(ciphertext_);
  const bool is_whole_range = seen.batch == nullptr;
  const auto add = [&](std::string_view result, std::string_view message, std::uint64_t line) {
    const std::size_t start = result.data() - seen.results.data();
    if (start + result.size() < begin || start >= end) return;
    const std::size_t skipped = std::max(begin, start) - start;
    const std::size_t at = start + skipped - begin;
    const bool is_aligned = result.size() == message.size();
    if (is_aligned) message.copy(&ciphertext_[at], end - begin - at, skipped);
    const bool keeps_lines = is_aligned || is_whole_range;
    // Counting lines is slow compared with screening, so it starts from the nearer end of a range.
    if (is_whole_range && 2 * skipped > result.size()) {
      line += range.lines - count_line_ends(result.substr(skipped));
    } else if (keeps_lines && skipped > 0) {
      line += count_line_ends(result.substr(0, skipped));
    }
    messages_.push_back({at, line, keeps_lines});
  };
  if (is_whole_range) {
    add(seen.results, range.text, range.first_number);
    return;
  }
  messages_.reserve(seen.batch->messages().size());
  std::string_view rest = seen.results;
  for (std::size_t i = 0; i < seen.batch->records().size(); ++i) {
    for (const Message& message : seen.batch->messages_of(i))
      add(take_result(message, rest), message.text, seen.batch->records()[i].line);
  }
}

std::vector<Excerpt::MessageStart>::const_iterator Excerpt::message_at(std::size_t at) const {
  return std::ranges::upper_bound(messages_, at, {}, &MessageStart::at) - 1;
}

std::uint64_t Excerpt::line_at(std::size_t at) const {
  const MessageStart& message = *message_at(at);
  const std::string_view before = plaintext().substr(message.at, at - message.at);
  return message.line + (message.keeps_lines ? count_line_ends(before) : 0);
}

Excerpt Excerpt::last_passage() const {
  Excerpt last;
  last.append(*this, passage_start(plaintext(), plaintext_.size()), plaintext_.size());
  return last;
}

void Excerpt::append(const Excerpt& other, std::size_t begin, std::size_t end) {
  const std::size_t size = plaintext_.size();
  auto message = other.message_at(begin);
  messages_.push_back({size, other.line_at(begin), message->keeps_lines});
  for (++message; message != other.messages_.end() && message->at < end; ++message)
    messages_.push_back({size + message->at - begin, message->line, message->keeps_lines});
  plaintext_.append(other.plaintext().substr(begin, end - begin));
  ciphertext_.append(other.ciphertext_, begin, end - begin);
}

}  // namespace untwist
