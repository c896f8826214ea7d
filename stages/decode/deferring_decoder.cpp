#include "stages/decode/deferring_decoder.hpp"

#include <utility>

namespace untwist {
namespace {

/// The tally of a block that was scanned before the choice.
constexpr std::uint64_t kTooEarly = UINT64_MAX;

}  // namespace

void DeferringDecoder::decode(const LineRange& range, Results& results) {
  if (chosen_) return chosen_->decode(range, results);
  const auto& lines = std::get<Lines>(range);
  const Lines rest = lines.from(look_at(lines, results));
  if (!rest.empty()) chosen_->decode(rest, results);
}

void DeferringDecoder::await_line(std::uint64_t size, Results& results) {
  chosen_ ? chosen_->await_line(size, results) : await_to_choose(size, results);
}

ReadTimeout DeferringDecoder::timeout() const {
  return chosen_ ? chosen_->timeout() : timeout_to_choose();
}

void DeferringDecoder::pause(Results& results) {
  chosen_ ? chosen_->pause(results) : pause_to_choose(results);
}

void DeferringDecoder::finish_crlf(Results& results) {
  if (chosen_) return chosen_->finish_crlf(results);
  held_.empty() ? results.finish_crlf() : held_.finish_crlf();
}

void DeferringDecoder::finish(std::uint64_t last_line, Results& results) {
  if (!chosen_) conclude(results);
  if (chosen_) chosen_->finish(last_line, results);
}

void DeferringDecoder::break_off(Results& results) {
  if (!chosen_) conclude(results);
  if (chosen_) chosen_->break_off(results);
}

bool DeferringDecoder::needs_each_line() const { return !ready_ || chosen_->needs_each_line(); }

Tally DeferringDecoder::tally(const LineRange& range) const {
  return ready_ ? chosen_->tally(range) : Tally{kTooEarly};
}

std::unique_ptr<Decoder> DeferringDecoder::split(const LineRange& range, const Tally& tally) {
  if (!chosen_) return nullptr;
  return chosen_->split(range, tally.count == kTooEarly ? chosen_->tally(range) : tally);
}

InputState DeferringDecoder::state() const {
  return chosen_ ? chosen_->state() : InputState::reading;
}

void DeferringDecoder::choose(std::unique_ptr<Decoder> decoder, Results& results) {
  chosen_ = std::move(decoder);
  ready_ = true;
  std::exchange(held_, {}).release(UINT64_MAX, results,
                                   [&](const Lines& lines) { chosen_->decode(lines, results); });
}

}  // namespace untwist
