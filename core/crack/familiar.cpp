#include "core/crack/familiar.hpp"

#include <bit>
#include <cmath>

#include "core/language/costs.hpp"

namespace untwist {

template <typename Visit>
void Familiar::for_each_run(std::string_view text, Visit visit) const {
  const std::size_t mask = runs_.size() - 1;
  std::size_t run = 0;
  std::size_t count = 0;
  for_each_letter(*letters_, text, [&](const Letter& letter) {
    run = (run << width_ | letter.index) & mask;
    return ++count < 3 || visit(run);
  });
}

Familiar::Familiar(const LanguageModel& model, std::string_view sample)
    : letters_(&model.letters()),
      width_(std::bit_width<unsigned>(letters_->size() - 1)),
      runs_(std::size_t{1} << 3 * width_) {
  // A trigram counts as common if it is not much rarer in the language than in random text.
  const int most = units(3 * std::log2(letters_->size()) + 0.7);
  const std::size_t count = letters_->size();
  for (std::size_t i = 0; i < count * count * count; ++i) {
    Context context(model.unspaced());
    std::size_t run = 0;
    int cost = 0;
    for (const std::size_t letter : {i / count / count, i / count % count, i % count}) {
      cost += context.add(letter);
      run = run << width_ | letter;
    }
    runs_[run] = cost < most;
  }
  for_each_run(sample, [&](std::size_t run) { return runs_[run] = true; });
}

[[gnu::flatten]] bool Familiar::knows(std::string_view text) const {
  constexpr int kClear = 12;
  int balance = 0;
  for_each_run(text, [&](std::size_t run) { return (balance += runs_[run] ? 1 : -2) < kClear; });
  return balance >= kClear;
}

}  // namespace untwist
