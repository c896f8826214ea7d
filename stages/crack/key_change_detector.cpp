#include "stages/crack/key_change_detector.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "stages/crack/input_check.hpp"

namespace untwist {
namespace {

/// Every suspicious passage in this many bytes at the start of the input is checked.
constexpr std::size_t kOrderedBytes = 256 << 10;
/// After that, the most suspicious passage in each block of this size is.
constexpr std::size_t kBlockBytes = 256 << 10;

/// Returns the start of the line that has the byte `at` if that is near, and otherwise `at`.
std::size_t nearby_line_start(std::string_view text, std::size_t at) {
  const std::size_t near = at - std::min(at, kPassageBytes);
  const std::size_t line_end = text.substr(near, at - near).rfind('\n');
  return line_end == std::string_view::npos && near > 0 ? at : near + line_end + 1;
}

/// The results that an observer sees, with their ciphertext and their lines.
struct Decoded {
  const Observation& seen;
  const CountedText& range;

  /// Returns the pieces from about `begin` up to about `end` in the results. Counting lines costs
  /// more than screening them does, so it is skipped unless `needs_lines` is set.
  Excerpt pieces(std::size_t begin, std::size_t end, bool needs_lines = true) const {
    Excerpt found;
    const auto add = [&](std::string_view plaintext, std::string_view ciphertext,
                         std::uint64_t line) {
      const std::size_t start = plaintext.data() - seen.results.data();
      if (start + plaintext.size() <= begin || start >= end) return;
      const std::size_t from = std::max(begin, start) - start;
      const bool keeps_lines = seen.batch == nullptr || plaintext.size() == ciphertext.size();
      if (needs_lines && keeps_lines) {
        line += seen.batch == nullptr && 2 * from > plaintext.size()
                    ? range.lines - std::ranges::count(plaintext.substr(from), '\n')
                    : std::ranges::count(plaintext.substr(0, from), '\n');
      }
      found.add(plaintext, ciphertext, line, keeps_lines, nearby_line_start(plaintext, from),
                std::min(end - start, plaintext.size()));
    };
    if (seen.batch == nullptr) add(seen.results, range.text, range.first_number);
    std::string_view rest = seen.results;
    for (std::size_t i = 0; seen.batch != nullptr && i < seen.batch->records().size(); ++i) {
      for (const Message& message : seen.batch->messages_of(i))
        add(take_result(message, rest), message.text, seen.batch->records()[i].line);
    }
    return found;
  }
};

}  // namespace

KeyChangeDetector::KeyChangeDetector(const Solution& solution,
                                     std::span<const LanguageModel* const> models,
                                     const Kernels& kernels)
    : check_(std::make_shared<InputCheck>(solution, models, kernels)) {}

void KeyChangeDetector::enter(const LineRange& range) {
  offset_ += std::exchange(range_, as_text(range)).text.size();
  observed_ = 0;
}

std::unique_ptr<Observer> KeyChangeDetector::split(const LineRange& range) {
  auto copy = std::make_unique<KeyChangeDetector>(*this);
  enter(range);
  return copy;
}

void KeyChangeDetector::observe(const Observation& seen, Results& results) {
  const Decoded decoded{seen, range_};
  const std::size_t size = seen.results.size();
  const std::uint64_t start = offset_ + std::exchange(observed_, observed_ + size);
  const std::size_t in_start = std::min(size, kOrderedBytes - std::min(start, kOrderedBytes));
  if (!check_->has_learned())
    check_->learn(seen.results.substr(0, in_start), start + size >= kOrderedBytes);
  if (check_->has_reported) return;
  // A small range, as from a live input, is too short to be screened by itself.
  const bool is_small = range_.text.size() < 16 * kPassageBytes || size < PairWindow::kSize;
  const std::size_t ordered = is_small ? size : in_start;
  if (ordered > 0) check_in_order(decoded.pieces(0, ordered), results);
  if (ordered == size) return;

  std::optional<InputDiagnostic> doubt;
  std::size_t at = ordered;
  for (; at < size && !doubt; at += kBlockBytes) {
    // A part of a line may look garbled, and would then hide a line that is.
    const std::size_t from =
        nearby_line_start(seen.results, std::min(at, size - PairWindow::kSize));
    const std::string_view block = seen.results.substr(from, at + kBlockBytes - from);
    for (const std::size_t middle : check_->screen(block, start + from)) {
      const std::size_t begin = from + middle - std::min(middle, kPassageBytes / 2);
      if (!doubt && check_->check(decoded.pieces(begin, begin + kPassageBytes, false)))
        doubt = check_->check(decoded.pieces(begin, begin + kPassageBytes));
    }
  }
  // The worst passage need not be the first, so a doubtful block is then checked in order.
  if (doubt) check_in_order(decoded.pieces(ordered, std::min(at, size)), results);
  results.ordered_work.emplace_back(
      [check = check_, doubt, skipped = size - ordered,
       last = decoded.pieces(size - std::min(size, kPassageBytes), size)](Results& later) mutable {
        check->report(doubt, later);
        check->skip(skipped, std::move(last));
      });
}

void KeyChangeDetector::check_in_order(Excerpt pieces, Results& results) const {
  results.ordered_work.emplace_back(
      [check = check_, pieces = std::move(pieces)](Results& later) { check->add(pieces, later); });
}

void KeyChangeDetector::finish(Results& results) {
  results.ordered_work.emplace_back([check = check_](Results& later) { check->finish(later); });
}

}  // namespace untwist
