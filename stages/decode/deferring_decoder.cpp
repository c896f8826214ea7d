#include "stages/decode/deferring_decoder.hpp"

#include <utility>

namespace untwist {
namespace {

/// A placeholder tally for a block whose lines were found before a decoder had been chosen.
constexpr std::uint64_t kTooEarly = UINT64_MAX;

}  // namespace

void DeferringDecoder::decode(const LineRange& range, Results& results) {
  if (chosen_) return chosen_->decode(range, results);
  const auto& lines = std::get<Lines>(range);
  const Lines rest = lines.from(look_at(lines, results));
  if (!rest.empty()) chosen_->decode(rest, results);
}

GapReply DeferringDecoder::on_gap(const InputGap& gap, Results& results) {
  if (chosen_) return chosen_->on_gap(gap, results);
  ReadTimeout timeout;
  if (gap.cause == InputGap::Cause::failed) {
    conclude(results);
  } else {
    timeout = wait_to_choose(gap, results);
  }
  return chosen_ ? chosen_->on_gap(gap, results) : GapReply{timeout};
}

void DeferringDecoder::finish(std::uint64_t last_line, Results& results) {
  if (!chosen_) conclude(results);
  if (chosen_) chosen_->finish(last_line, results);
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
