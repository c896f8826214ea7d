#include "stages/crack/input_check.hpp"

#include <algorithm>
#include <utility>

namespace untwist {

void Excerpt::add(std::string_view plain, std::string_view cipher, std::uint64_t line,
                  bool keeps_lines, std::size_t begin, std::size_t end) {
  if (cipher.size() != plain.size()) cipher = plain;
  const auto boundary_before = [&](std::size_t at, std::size_t least) {
    const std::size_t gap = plain.substr(least, at - least).find_last_of(" \n");
    return gap == std::string_view::npos ? at : least + gap + 1;
  };
  plaintext.reserve(plaintext.size() + end - begin + kPassageBytes);
  ciphertext.reserve(plaintext.capacity());
  std::size_t at = boundary_before(begin, begin - std::min(begin, kPassageBytes));
  while (at < end) {
    const std::size_t most = std::min(at + kPassageBytes, plain.size());
    const std::size_t line_end = plain.substr(0, most).find('\n', at);
    const std::size_t next = line_end != std::string_view::npos ? line_end
                             : most < plain.size()              ? boundary_before(most, at)
                                                                : most;
    plaintext.append(plain.substr(at, next - at)) += '\n';
    ciphertext.append(cipher.substr(at, next - at)) += '\n';
    lines.push_back(line);
    at = next + (next == line_end ? 1 : 0);
    line += keeps_lines && next == line_end ? 1 : 0;
  }
}

void InputCheck::learn(std::string_view plaintext, bool is_last) {
  start_ += plaintext;
  if (is_last) adapted_.emplace(checker_.adapted_to(std::exchange(start_, {})));
}

std::optional<InputDiagnostic> InputCheck::check(const Excerpt& excerpt, bool ends_input) const {
  const bool has_split_line = std::ranges::adjacent_find(excerpt.lines) != excerpt.lines.end();
  const auto warning =
      checker_.check(excerpt.plaintext, excerpt.ciphertext, has_split_line, ends_input);
  if (!warning) return std::nullopt;
  return InputDiagnostic{Severity::input_error, excerpt.lines[warning->line - 1],
                         "doubtful: " + warning->text};
}

void InputCheck::report(const std::optional<InputDiagnostic>& doubt, Results& results) {
  if (doubt && !has_reported.exchange(true)) results.report(*doubt);
}

void InputCheck::add(const Excerpt& next, Results& results) {
  std::string& text = recent_.plaintext;
  std::string screened;
  for (std::size_t at = 0; const std::uint64_t line : next.lines) {
    const std::size_t size = next.plaintext.find('\n', at) + 1 - at;
    text.append(next.plaintext, at, size);
    recent_.ciphertext.append(next.ciphertext, std::exchange(at, at + size), size);
    recent_.lines.push_back(line);
    size_ += size - 1;
    for (std::size_t first = 0; text.size() - (first = text.find('\n') + 1) >= kPassageBytes;) {
      text.erase(0, first);
      recent_.ciphertext.erase(0, first);
      recent_.lines.erase(recent_.lines.begin());
    }
    if (!is_past_sample() || has_reported) continue;
    // The screen also gets the end of the earlier pieces, since a line may be very short.
    const std::size_t kept = std::min(text.size(), size + PairWindow::kSize / 4);
    screened.assign(PairWindow::kSize - std::min(kept, PairWindow::kSize), '\n');
    screened.append(text, text.size() - kept);
    const std::string_view piece = std::string_view(text).substr(text.size() - size);
    if (checker_.is_new_to_log(piece) || !checker_.screen(screened, 0).empty())
      report(check(recent_), results);
  }
}

void InputCheck::skip(std::size_t size, Excerpt last) {
  size_ += size;
  if (!last.lines.empty()) recent_ = std::move(last);
}

void InputCheck::finish(Results& results) {
  if (is_past_sample()) report(check(recent_, true), results);
}

}  // namespace untwist
