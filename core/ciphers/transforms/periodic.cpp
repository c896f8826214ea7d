#include "core/ciphers/transforms/periodic.hpp"

#include <algorithm>
#include <functional>

#include "core/ciphers/transforms/replace_symbols.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {
namespace {

/// Returns the map that applies or inverts `encryption`, with b reduced modulo `size`.
Affine map_for(Affine encryption, Direction direction, int size) {
  const auto [a, b] = encryption;
  // b - x is its own inverse.
  return {a, mod(direction == Direction::decode && a > 0 ? -b : b, size)};
}

/// Maps x to `(x ^ mirror) + step`, as a step of `Periodic` does.
struct WideStep {
  int mirror;
  int step;
};

/// Goes round the steps of a key.
struct WideCycle {
  const WideStep* first;
  const WideStep* last;
  const WideStep* next;
  int size;  ///< The size of the alphabet.

  void advance() { next = next == last ? first : next + 1; }
  int operator()(int x) {
    const int result = (x ^ next->mirror) + next->step;
    advance();
    return result + (result >> 31 & size);
  }
};

class WidePeriodicTransform final : public Transform {
 public:
  WidePeriodicTransform(Alphabet alphabet, std::vector<WideStep> steps, Advance advance,
                        Restart restart)
      : alphabet_(std::move(alphabet)),
        steps_(std::move(steps)),
        counts_all_(advance == Advance::all),
        restart_(restart) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override {
    WideCycle cycle{&steps_.front(), &steps_.back(), &steps_[state.position], alphabet_.size()};
    const auto begin = [start = cycle.next, restarts = !is_stateful()](WideCycle& key, Message&) {
      if (restarts) key.next = start;
    };
    if (counts_all_) {
      for (Message& message : messages.list) {
        begin(cycle, message);
        replace_each_character(alphabet_.wide(), message, out, std::ref(cycle), [&](char c) {
          if (!is_continuation(c)) cycle.advance();
        });
        cycle.advance();  // For the separator.
      }
    } else {
      cycle = replace_symbols(alphabet_, messages, out, cycle, begin);
    }
    if (is_stateful()) state.position = cycle.next - cycle.first;
    return true;
  }

  bool can_join_messages() const override { return is_stateful(); }
  bool is_stateful() const override { return restart_ == Restart::file; }

  void tally(const Messages& messages, Tally& sum) const override {
    std::uint64_t count = counts_all_ ? messages.list.size() : 0;
    for (const Message& message : messages.list) {
      if (counts_all_) {
        count += count_composed(message.text);
      } else {
        for_each_symbol(alphabet_, *messages.kernels, message.text,
                        [&](int /*index*/) { ++count; });
      }
    }
    sum.count += count;
  }

  void skip(const Tally& sum, CipherState& state) const override {
    state.position = (state.position + sum.count) % steps_.size();
  }

 private:
  /// Counts the characters of `text`. A symbol that is written with a combining accent is one.
  std::size_t count_composed(std::string_view text) const {
    if (!alphabet_.wide().has_accent_in(text)) return count_characters(text);
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at += alphabet_.wide().at(text, at).size)
      count += is_continuation(text[at]) ? 0 : 1;
    return count;
  }

  Alphabet alphabet_;
  std::vector<WideStep> steps_;
  bool counts_all_;
  Restart restart_;
};

}  // namespace

Periodic::Periodic(const Alphabet& symbols, std::size_t length, const Encryption& encryption,
                   Direction direction, Advance advance_on, Restart restart_on)
    : alphabet(symbols), advance(advance_on), restart(restart_on) {
  assign(length, [&](std::size_t at) { return step_for(encryption(at), direction); });
}

std::int8_t Periodic::step_for(Affine encryption, Direction direction) const {
  const auto [a, b] = map_for(encryption, direction, alphabet.size());
  return static_cast<std::int8_t>(b + (a > 0 ? -alphabet.size() : 1));
}

std::int8_t* Periodic::make_room(std::size_t length) {
  // Division is much faster on 16-bit integers.
  const auto narrow = static_cast<std::uint16_t>(std::min(length, kPadding));
  period = static_cast<std::uint16_t>(kPadding + narrow - 1) / narrow * length;
  if (const std::size_t size = std::max(period + kPadding, kRepeated); steps.size() < size) {
    steps.resize(size);
    mirrors.resize(size);
  }
  return steps.data();
}

void Periodic::repeat(std::size_t length) {
  if (length <= kShortWord)
    return best_kernels().repeat_steps(length, steps.data(), mirrors.data());
  const std::size_t size = period + kPadding;
  for (std::size_t at = length; at < size; at *= 2)
    std::copy_n(steps.data(), std::min(at, size - at), &steps[at]);
  std::transform(steps.data(), steps.data() + size, mirrors.data(), mirror_of);
}

bool PeriodicTransform::apply(const Messages& messages, CipherState& state, Buffer& out) const {
  state.position = messages.kernels->apply_periodic(key, messages.list, state.position,
                                                    messages.ascii, make_room(messages.list, out));
  return true;
}

void PeriodicTransform::tally(const Messages& messages, Tally& sum) const {
  for (const Message& message : messages.list)
    sum.count += messages.kernels->count_moves(key, message.text) + key.moves_between_messages();
}

void PeriodicTransform::skip(const Tally& sum, CipherState& state) const {
  state.position = (state.position + sum.count) % key.period;
}

std::shared_ptr<const Transform> periodic_transform(const Alphabet& alphabet, std::size_t length,
                                                    const Periodic::Encryption& encryption,
                                                    Direction direction, Advance advance,
                                                    Restart restart) {
  if (alphabet.is_ascii()) {
    return std::make_shared<PeriodicTransform>(
        Periodic(alphabet, length, encryption, direction, advance, restart));
  }
  std::vector<WideStep> steps(length);
  for (std::size_t at = 0; at < length; ++at) {
    const auto [a, b] = map_for(encryption(at), direction, alphabet.size());
    steps[at] = a > 0 ? WideStep{0, b - alphabet.size()} : WideStep{-1, b + 1};
  }
  return std::make_shared<WidePeriodicTransform>(alphabet, std::move(steps), advance, restart);
}

}  // namespace untwist
