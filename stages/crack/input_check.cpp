#include "stages/crack/input_check.hpp"

#include <algorithm>
#include <utility>

namespace untwist {

void add_pieces(std::string_view plaintext, std::string_view ciphertext, std::uint64_t line,
                bool keeps_lines, std::size_t begin, std::size_t end, std::vector<Piece>& pieces) {
  const bool is_aligned = plaintext.size() == ciphertext.size();
  const auto boundary_before = [&](std::size_t at, std::size_t least) {
    const std::size_t gap = plaintext.substr(least, at - least).find_last_of(" \n");
    return gap == std::string_view::npos ? at : least + gap + 1;
  };
  for (std::size_t at = boundary_before(begin, begin - std::min(begin, kPassageBytes)); at < end;) {
    const std::size_t most = std::min(at + kPassageBytes, plaintext.size());
    const std::size_t line_end = plaintext.substr(0, most).find('\n', at);
    const std::size_t next = line_end != std::string_view::npos ? line_end
                             : most < plaintext.size()          ? boundary_before(most, at)
                                                                : most;
    pieces.push_back({line, std::string(plaintext.substr(at, next - at)),
                      std::string(is_aligned ? ciphertext.substr(at, next - at) : "")});
    at = next + (next == line_end ? 1 : 0);
    line += keeps_lines && next == line_end ? 1 : 0;
  }
}

std::optional<InputDiagnostic> InputCheck::check(std::span<const Piece> pieces,
                                                 bool ends_input) const {
  std::string plaintext;
  std::string ciphertext;
  for (const Piece& piece : pieces) {
    plaintext.append(piece.plaintext) += '\n';
    ciphertext.append(piece.ciphertext) += '\n';
  }
  const std::optional<Warning> warning = checker.check(plaintext, ciphertext, ends_input);
  if (!warning) return std::nullopt;
  return InputDiagnostic{Severity::input_error, pieces[warning->line - 1].line,
                         "doubtful: " + warning->text};
}

void InputCheck::report(const std::optional<InputDiagnostic>& doubt, Results& results) {
  if (doubt && !has_reported.exchange(true)) results.report(*doubt);
}

void InputCheck::add(Piece piece, Results& results) {
  size_ += piece.plaintext.size();
  recent_.push_back(std::move(piece));
  auto oldest = recent_.end();
  for (std::size_t kept = 0; oldest != recent_.begin() && kept < kPassageBytes;)
    kept += (--oldest)->plaintext.size() + 1;
  recent_.erase(recent_.begin(), oldest);
  if (!is_past_sample() || has_reported) return;

  Buffer text;
  for (const Piece& each : recent_) {
    text.append(each.plaintext);
    text.append("\n");
  }
  // The screen also gets the end of the earlier pieces, since a line may be very short.
  const std::size_t size =
      std::min(text.size(), recent_.back().plaintext.size() + PairWindow::kSize / 4);
  if (!checker.screen(text.view().substr(text.size() - size), 0).empty())
    report(check(recent_), results);
}

void InputCheck::skip(std::size_t size, std::vector<Piece> last) {
  size_ += size;
  if (!last.empty()) recent_ = std::move(last);
}

void InputCheck::finish(Results& results) {
  if (is_past_sample()) report(check(recent_, true), results);
}

}  // namespace untwist
