#include "core/recipe/chain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/kernels/kernels.hpp"

namespace untwist {
namespace {

/// Takes one message at a time through the steps.
class Descent {
 public:
  Descent(std::span<const Step> steps, const Messages& all) : steps_(steps), all_(&all) {}

  /// Undoes all but the last step, and returns false if one finds a piece bad.
  bool peel(std::string_view text) {
    had_own_end_ = false;
    for (step_ = 0;; ++step_) {
      cut(text);
      if (step_ + 1 == steps_.size()) return true;
      Buffer& result = rooms_[step_ % 2];
      result.resize(0);
      CipherState none;
      if (!apply(none, result)) return false;
      had_own_end_ |= none.has_own_end;
      if (all_->are_lines) end_lines_with_lf(result);
      text = result.view().substr(0, result.size() - 1);
    }
  }

  // These are about the step at which that stopped.

  Messages pieces() { return {pieces_, false, all_->kernels, all_->are_lines}; }
  bool apply(CipherState& state, Buffer& out) {
    state.has_own_end = false;
    const bool good = steps_[step_].key->transform->apply(pieces(), state, out);
    state.has_own_end |= had_own_end_;
    return good;
  }
  std::string why_bad() const {
    const Message& bad = *std::ranges::find(pieces_, Message::kBad, &Message::result_size);
    return fmt::format("as {}, {}", steps_[step_].cipher->name,
                       steps_[step_].key->transform->why_bad(bad));
  }

 private:
  void cut(std::string_view text) {
    const Step& step = steps_[step_];
    const auto add = [&](std::string_view piece) {
      pieces_.push_back({step.cipher->trims_blanks ? trim(piece) : piece});
    };
    pieces_.clear();
    if (!all_->are_lines || step.key->unit == Unit::file ||
        text.find('\n') == std::string_view::npos)
      return add(text);
    std::ranges::for_each(messages_in(text, step.key->unit), add);
    if (text.ends_with('\n')) add(text.substr(text.size()));
  }

  std::span<const Step> steps_;
  const Messages* all_;
  std::size_t step_ = 0;
  bool had_own_end_ = false;  ///< In some earlier step.
  std::vector<Message> pieces_;
  std::array<Buffer, 2> rooms_;
};

class Chain final : public Transform {
 public:
  explicit Chain(std::vector<Step> steps) : steps_(std::move(steps)) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override {
    Descent descent(steps_, messages);
    bool all_good = true;
    for (Message& message : messages.list) {
      const std::size_t start = out.size();
      const bool good = descent.peel(message.text) && descent.apply(state, out);
      message.result_size = good ? out.size() - start - 1 : Message::kBad;
      if (good) continue;
      out.resize(start);
      out.append("\n");
      all_good = false;
    }
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    const Messages lines{{}, false, &best_kernels()};
    Descent descent(steps_, lines);
    CipherState state;
    Buffer ignored;
    if (descent.peel(message.text) && descent.apply(state, ignored))
      return "one of its layers cannot be decoded";
    return descent.why_bad();
  }

  bool is_stateful() const override { return last().is_stateful(); }
  void tally(const Messages& messages, Tally& sum) const override {
    Descent descent(steps_, messages);
    for (const Message& message : messages.list) {
      if (descent.peel(message.text)) last().tally(descent.pieces(), sum);
    }
  }
  void skip(const Tally& sum, CipherState& state) const override { last().skip(sum, state); }

 private:
  const Transform& last() const { return *steps_.back().key->transform; }

  std::vector<Step> steps_;
};

}  // namespace

void end_lines_with_lf(Buffer& text) {
  const std::string_view old = text.view();
  if (old.find('\r') == std::string_view::npos) return;
  char* to = text.data();
  for (bool after_cr = false; const char c : old) {
    if (!std::exchange(after_cr, c == '\r') || c != '\n') *to++ = c == '\r' ? '\n' : c;
  }
  text.resize(to - text.data());
}

Key chained(std::vector<Step> steps) {
  Key key{.spelling = steps.back().key->spelling, .transform = nullptr, .unit = steps[0].key->unit};
  for (const Step& step : steps) {
    if (step.key->unit != Unit::line && step.key->unit != key.unit) key.unit = Unit::file;
  }
  key.transform = std::make_shared<Chain>(std::move(steps));
  return key;
}

}  // namespace untwist
