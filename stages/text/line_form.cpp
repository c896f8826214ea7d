#include "stages/text/line_form.hpp"

#include "core/text.hpp"

namespace untwist {

void LineForm::decode(const Lines& lines, Results& results) {
  const Transform& transform = *key_->transform;
  if (!lines.empty() && results.is_plain() && transform.ignores_line_ends()) {
    Message all{lines.text().substr(0, lines.text().size() - 1)};
    results.map(transform, all, lines.ascii, *kernels_, carry_, 0, label_,
                lines.size() + lines.unbounded);
    return;
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Message message{trims_ ? trim(lines[i]) : lines[i]};
    if (!results.map(transform, message, lines.ascii, *kernels_, carry_, lines.number(i), label_))
      results.reject(lines[i], lines.number(i), transform.why_bad(message));
  }
  watch_.see(lines, *key_, results);
}

void LineForm::finish(std::uint64_t /*last_line*/, Results& results) {
  watch_.conclude(*key_, results);
}

bool LineForm::needs_each_line() const { return !key_->transform->ignores_line_ends(); }

std::uint64_t LineForm::tally(const Lines& lines) const {
  if (lines.empty() || !key_->transform->runs_on()) return 0;
  Message all{lines.text().substr(0, lines.text().size() - 1)};
  return key_->transform->tally({{&all, 1}, lines.ascii, kernels_});
}

std::unique_ptr<Decoder> LineForm::split(const Lines& /*lines*/, std::uint64_t tally) {
  if (watch_.is_active()) return nullptr;
  auto before = std::make_unique<LineForm>(*this);
  key_->transform->skip(tally, carry_);
  return before;
}

}  // namespace untwist
