#include "stages/crack/key_change_detector.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "core/crack/puzzle.hpp"
#include "stages/crack/sampling.hpp"

namespace untwist {
namespace {

/// The size of the initial region that is sampled completely. The extra 4 KiB keeps the later
/// samples away from the round offsets at which chunks usually end.
constexpr std::uint64_t kEarlyBytes = (512 + 4) << 10;
constexpr std::uint64_t kEarlySamples = kEarlyBytes / KeyChangeDetector::kWidth;

std::uint64_t start_of_sample(std::uint64_t number) {
  return number < kEarlySamples
             ? number * KeyChangeDetector::kWidth
             : kEarlyBytes + (number - kEarlySamples) * KeyChangeDetector::kStride;
}

/// Returns the number of the first sample that ends after `offset`.
std::uint64_t sample_from(std::uint64_t offset) {
  if (offset < kEarlyBytes) return offset / KeyChangeDetector::kWidth;
  return kEarlySamples +
         (offset - kEarlyBytes + KeyChangeDetector::kStride - KeyChangeDetector::kWidth) /
             KeyChangeDetector::kStride;
}

}  // namespace

/// Collects the sample pieces found by one call of `see`, and queues them for the verifier.
class KeyChangeDetector::Pieces {
 public:
  struct Place {
    std::uint64_t begin;  ///< The record's byte offset in the input.
    std::uint64_t end;
    std::uint64_t line;
    std::string_view before{};
  };

  /// `begin` is the offset of the first record that the call sees.
  Pieces(const std::shared_ptr<KeyVerifier>& check, std::uint64_t begin, Results& results)
      : check_(check), begin_(begin), results_(results) {}

  /// Adds a message to sample `number`. A message longer than `kWidth` is a sample by itself.
  void add(std::uint64_t number, const Place& place, std::string_view ciphertext,
           std::string_view plaintext) {
    const bool is_long = ciphertext.size() > kWidth;
    if (is_long) {
      start(number, place);
      send(true);
      const std::uint64_t from =
          start_of_sample(number) - std::min(start_of_sample(number), place.begin);
      if (!narrow(from, ciphertext, plaintext)) return;
    }
    start(number, place);
    messages_.reserve(32);
    messages_.emplace_back(ciphertext, plaintext);
    if (is_long) send(true);
  }

  /// Called after all messages of the record at `place` have been added.
  void end_record(std::uint64_t number, const Place& place) {
    if (place.end < start_of_sample(number) + kWidth) return;
    start(number, place);
    send(true);
  }

  /// Queues the current piece. Almost every sample is complete and clearly plaintext, and is
  /// dropped here, which avoids copying it and checking it in input order.
  void send(bool closes = false) {
    const bool is_whole = closes && start_of_sample(piece_.number) >= begin_;
    if (messages_.empty() ? closes && !is_whole : !is_whole || !is_surely_good()) {
      piece_.closed = closes;
      piece_.bytes_represented =
          start_of_sample(piece_.number + 1) - start_of_sample(piece_.number);
      for (const auto& [ciphertext, plaintext] : messages_) {
        append_to_sample(piece_.ciphertext, ciphertext);
        append_to_sample(piece_.plaintext, plaintext);
      }
      results_.ordered_work.emplace_back(
          [check = check_, piece = std::exchange(piece_, {})](Results& results) mutable {
            check->add(std::move(piece), results);
          });
    }
    messages_.clear();
  }

 private:
  void start(std::uint64_t number, const Place& place) {
    if (number != piece_.number) send();
    if (!messages_.empty()) return;
    piece_.number = number;
    piece_.line = place.line;
    piece_.before = place.before;
  }

  bool is_surely_good() const {
    std::array<char, kWidth / 4> start;
    std::size_t size = 0;
    for (std::size_t i = 0; i < messages_.size() && size < start.size(); ++i)
      size += messages_[i].second.copy(&start[size], start.size() - size);
    return check_->is_surely_good({start.data(), size});
  }

  /// Narrows a long message to the window at `from`. Returns false if that window is clearly
  /// plaintext. Some ciphers can be cracked only from the start of a message, or only from all of
  /// it, so the whole ciphertext is kept if the message looks wrong from its start.
  bool narrow(std::size_t from, std::string_view& ciphertext, std::string_view& plaintext) const {
    from = std::min(from, ciphertext.size() - kWidth);
    // An encoded text is longer than its plaintext, so the offset is scaled.
    const std::string_view there =
        plaintext.substr(from * plaintext.size() / ciphertext.size(), kWidth);
    if (check_->is_surely_good(there)) return false;
    const bool is_all_bad = from < kStride && !check_->is_surely_good(plaintext.substr(0, kWidth));
    if (!is_all_bad) ciphertext = ciphertext.substr(from, kWidth);
    plaintext = is_all_bad ? plaintext.substr(0, kCrackSample) : there;
    return true;
  }

  const std::shared_ptr<KeyVerifier>& check_;
  std::uint64_t begin_;
  Results& results_;
  KeySample piece_;
  /// Pairs of ciphertext and plaintext.
  std::vector<std::pair<std::string_view, std::string_view>> messages_;
};

void KeyChangeDetector::enter(const LineRange& range) {
  const CountedText text = as_text(range);
  const Lines* lines = std::get_if<Lines>(&range);
  offset_ += std::exchange(text_, text.text).size();
  line_ = lines != nullptr ? lines->first_number : line_ + lines_;
  bounds_ = lines != nullptr ? lines->bounds : std::span<const char* const>();
  lines_ = text.lines;
}

void KeyChangeDetector::observe(const Observation& seen, Results& results) {
  seen.batch != nullptr ? see(*seen.batch, seen.results, results) : see(seen.results, results);
}

std::unique_ptr<Observer> KeyChangeDetector::split(const LineRange& range) {
  auto copy = std::make_unique<KeyChangeDetector>(*this);
  enter(range);
  return copy;
}

std::unique_ptr<Observer> KeyChangeDetector::at(const Record& record) const {
  auto there = std::make_unique<KeyChangeDetector>(check_);
  there->offset_ = offset_of(record);
  return there;
}

std::uint64_t KeyChangeDetector::offset_of(const Record& record) const {
  if (record.text.begin() >= text_.begin() && record.text.begin() < text_.end())
    return offset_ + (record.text.begin() - text_.begin());
  // The record began in an earlier line range, and was assembled in a separate buffer.
  const std::string_view text = with_end(record.text);
  std::size_t earlier = 0;
  for (std::uint64_t line = record.line; line < line_ && earlier < text.size(); ++earlier)
    line += is_line_end(text[earlier]) && !text.substr(earlier).starts_with("\r\n") ? 1 : 0;
  return offset_ - earlier;
}

void KeyChangeDetector::see(std::string_view plaintext, Results& results) const {
  Pieces pieces(check_, offset_, results);
  const std::uint64_t end = offset_ + text_.size();
  std::size_t first = 0;  // The start of the most recently visited line.
  std::size_t next = 0;   // The offset just past the end of that line.
  for (std::uint64_t number = sample_from(offset_); start_of_sample(number) < end; ++number) {
    const std::size_t from = std::max(start_of_sample(number), offset_) - offset_;
    const std::size_t until = std::min(start_of_sample(number) + kWidth, end) - offset_;
    if (from >= next) {
      const void* line_end = memrchr(text_.data() + next, '\n', from - next);
      first = line_end == nullptr ? next : static_cast<const char*>(line_end) + 1 - text_.data();
      next = text_.find('\n', from) + 1;
    }
    for (;; first = std::exchange(next, text_.find('\n', next) + 1)) {
      // Only a chunk's own block has no line bounds, and only that text outlives this call. So
      // `before` is set only in that case, and otherwise the line number comes from the bounds.
      const auto above = std::ranges::lower_bound(bounds_, &text_[first]) - bounds_.begin();
      const Pieces::Place place{offset_ + first, offset_ + next, line_ + above,
                                text_.substr(0, bounds_.empty() ? first : 0)};
      pieces.add(number, place, text_.substr(first, next - first - 1),
                 plaintext.substr(first, next - first - 1));
      pieces.end_record(number, place);
      if (next >= until) break;
    }
  }
  pieces.send();
}

void KeyChangeDetector::see(Batch& batch, std::string_view mapped, Results& results) const {
  const std::span<const Record> records = batch.records();
  if (records.empty()) return;
  const auto end_of = [&](const Record& record) {
    return offset_of(record) + record.text.size() + 1;
  };
  const std::uint64_t end = end_of(records.back());

  std::uint64_t begin = offset_of(records[0]);
  Pieces pieces(check_, begin, results);
  for (std::size_t i = 0; i < records.size() && start_of_sample(sample_from(begin)) < end; ++i) {
    const Pieces::Place place{begin, begin + records[i].text.size() + 1, records[i].line};
    begin = place.end;
    for (std::uint64_t number = sample_from(place.begin); start_of_sample(number) < place.end;
         ++number) {
      for (std::string_view rest = mapped; const Message& message : batch.messages_of(i)) {
        const std::string_view result = take_result(message, rest);
        if (message.result_size != Message::kBad) pieces.add(number, place, message.text, result);
      }
      pieces.end_record(number, place);
    }
    for (const Message& message : batch.messages_of(i)) take_result(message, mapped);
  }
  pieces.send();
}

void KeyChangeDetector::finish(Results& results) {
  results.ordered_work.emplace_back([check = check_, size = offset_ + text_.size()](
                                        Results& later) { check->finish(size, later); });
}

}  // namespace untwist
