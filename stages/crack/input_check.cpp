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
    const bool starts_line = at == 0 || plain[at - 1] == '\n';
    pieces.push_back({line, starts_line && (next == line_end || next == plain.size())});
    at = next + (next == line_end ? 1 : 0);
    line += keeps_lines && next == line_end ? 1 : 0;
  }
}

void InputCheck::learn(std::string_view plaintext, bool is_last) {
  start_.append(plaintext);
  if (is_last) screen_ = make_block_screen(checker_, std::exchange(start_, {}).view(), *kernels_);
}

std::vector<std::size_t> InputCheck::screen(std::string_view block, std::uint64_t offset) const {
  if (const std::size_t at = checker_.find_unseen_letter(block); at != std::string_view::npos)
    return {at};
  return screen_->passages(block, offset);
}

std::optional<InputDiagnostic> InputCheck::check(const Excerpt& excerpt, bool ends_input) const {
  const bool has_whole_lines = std::ranges::all_of(excerpt.pieces, &Excerpt::Piece::is_whole_line);
  const auto warning =
      checker_.check(excerpt.plaintext, excerpt.ciphertext, has_whole_lines, ends_input);
  if (!warning) return std::nullopt;
  return InputDiagnostic{Severity::input_error, excerpt.pieces[warning->line - 1].line,
                         "doubtful: " + warning->text};
}

void InputCheck::report(const std::optional<InputDiagnostic>& doubt, Results& results) {
  if (doubt && !has_reported.exchange(true)) results.report(*doubt);
}

void InputCheck::add(const Excerpt& next, Results& results) {
  std::string& text = recent_.plaintext;
  for (std::size_t at = 0; const Excerpt::Piece& piece : next.pieces) {
    const std::size_t size = next.plaintext.find('\n', at) + 1 - at;
    text.append(next.plaintext, at, size);
    recent_.ciphertext.append(next.ciphertext, std::exchange(at, at + size), size);
    recent_.pieces.push_back(piece);
    size_ += size - 1;
    for (std::size_t first = 0; text.size() - (first = text.find('\n') + 1) >= kPassageBytes;) {
      text.erase(0, first);
      recent_.ciphertext.erase(0, first);
      recent_.pieces.erase(recent_.pieces.begin());
    }
    if (is_past_sample() && !has_reported && ends_suspiciously(size))
      report(check(recent_), results);
  }
}

bool InputCheck::ends_suspiciously(std::size_t piece_size) const {
  // A short line is no evidence by itself, so it is also judged with the text before it.
  constexpr std::size_t kShortLine = 16;
  const std::string_view text = recent_.plaintext;
  const std::string_view piece = text.substr(text.size() - piece_size);
  return checker_.find_unseen_letter(piece) != std::string_view::npos ||
         checker_.suspicion(piece) ||
         (piece_size <= kShortLine &&
          checker_.suspicion(text.substr(text.size() - std::min(text.size(), 2 * kShortLine))));
}

void InputCheck::skip(std::size_t size, Excerpt last) {
  size_ += size;
  if (!last.pieces.empty()) recent_ = std::move(last);
}

void InputCheck::finish(Results& results) {
  if (is_past_sample()) report(check(recent_, true), results);
}

}  // namespace untwist
