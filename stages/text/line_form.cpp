#include "stages/text/line_form.hpp"

#include <array>

#include "core/ciphers/twist.hpp"
#include "core/text.hpp"

namespace untwist {

void LineForm::decode(const Lines& lines, Results& results) {
  std::visit([&](const auto& key) { apply(key, lines, results); }, key_->shape);
  watch_.see(lines, *key_, results);
}

void LineForm::finish(std::uint64_t /*last_line*/, Results& results) {
  watch_.conclude(*key_, results);
}

bool LineForm::needs_each_line() const {
  return !std::holds_alternative<Substitution>(key_->shape) && running_key() == nullptr;
}

std::uint64_t LineForm::tally(const Lines& lines) const {
  const Periodic* key = running_key();
  return key == nullptr ? 0 : kernels_->count_moves(*key, lines.text());
}

std::unique_ptr<Decoder> LineForm::split(const Lines& /*lines*/, std::uint64_t tally) {
  if (watch_.is_active()) return nullptr;
  auto before = std::make_unique<LineForm>(*this);
  if (const Periodic* key = running_key()) position_ = (position_ + tally) % key->period;
  return before;
}

// No alphabet has the LF, so these two kernels copy the line ends along with the rest.
void LineForm::apply(const Substitution& key, const Lines& lines, Results& results) {
  kernels_->substitute(key, lines.text(), results.draft(lines.text().size()));
  results.accept(lines, label_);
}

void LineForm::apply(const Periodic& key, const Lines& lines, Results& results) {
  char* out = results.draft(lines.text().size());
  if (key.restart == Restart::line) {
    kernels_->rotate(key, lines.bounds, 0, lines.ascii, out);
  } else {
    const std::array whole{lines.bounds.front(), lines.bounds.back()};
    position_ = kernels_->rotate(key, whole, position_, lines.ascii, out);
  }
  results.accept(lines, label_);
}

void LineForm::apply(const Twist& key, const Lines& lines, Results& results) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view message = trim(lines[i]);
    if (kernels_->apply(key, message, results.draft(message.size()))) {
      results.accept(message.size(), lines.number(i), [&] { return label_; });
    } else {
      results.reject(lines.number(i), twist::why_bad(key.multiplier, message), {lines[i]});
    }
  }
}

const Periodic* LineForm::running_key() const {
  const auto* key = std::get_if<Periodic>(&key_->shape);
  return key != nullptr && key->restart == Restart::file ? key : nullptr;
}

}  // namespace untwist
