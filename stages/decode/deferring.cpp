#include "stages/decode/deferring.hpp"

#include <utility>

namespace untwist {
namespace {

/// The tally of a block that was scanned before the choice.
constexpr std::uint64_t kTooEarly = UINT64_MAX;

}  // namespace

void Deferring::decode(const Passage& passage, Results& results) {
  if (chosen_) return chosen_->decode(passage, results);
  const auto& lines = std::get<Lines>(passage);
  const Lines rest = lines.from(look_at(lines, results));
  if (!rest.empty()) chosen_->decode(rest, results);
}

void Deferring::await_line(std::uint64_t size, Results& results) {
  chosen_ ? chosen_->await_line(size, results) : await_to_choose(size, results);
}

Patience Deferring::patience() const {
  return chosen_ ? chosen_->patience() : patience_to_choose();
}

void Deferring::pause(Results& results) {
  chosen_ ? chosen_->pause(results) : pause_to_choose(results);
}

void Deferring::finish_crlf(Results& results) {
  if (chosen_) return chosen_->finish_crlf(results);
  held_.empty() ? results.finish_crlf() : held_.finish_crlf();
}

void Deferring::finish(std::uint64_t last_line, Results& results) {
  if (!chosen_) conclude(results);
  if (chosen_) chosen_->finish(last_line, results);
}

void Deferring::break_off(Results& results) {
  if (!chosen_) conclude(results);
  if (chosen_) chosen_->break_off(results);
}

bool Deferring::needs_each_line() const { return !ready_ || chosen_->needs_each_line(); }

Tally Deferring::tally(const Passage& passage) const {
  return ready_ ? chosen_->tally(passage) : Tally{kTooEarly};
}

std::unique_ptr<Decoder> Deferring::split(const Passage& passage, const Tally& tally) {
  if (!chosen_) return nullptr;
  return chosen_->split(passage, tally.count == kTooEarly ? chosen_->tally(passage) : tally);
}

InputState Deferring::state() const { return chosen_ ? chosen_->state() : InputState::reading; }

void Deferring::choose(std::unique_ptr<Decoder> decoder, Results& results) {
  chosen_ = std::move(decoder);
  ready_ = true;
  std::exchange(held_, {}).release(UINT64_MAX, results,
                                   [&](const Lines& lines) { chosen_->decode(lines, results); });
}

}  // namespace untwist
