#include "stages/crack/key_change/text_kinds.hpp"

#include <algorithm>
#include <utility>

#include "stages/crack/key_change/excerpt.hpp"

namespace untwist {

TextKinds::TextKinds(KeyChecker first, const Kernels& kernels)
    : kernels_(&kernels), checkers_{std::make_unique<KeyChecker>(std::move(first))} {}

Selection TextKinds::select(std::string_view text, std::size_t first_kind) const {
  std::vector<Selection::Passage> passages;
  std::size_t done = 0;
  std::size_t kind = first_kind;
  for (; kind < size_; ++kind) {
    const std::size_t from = done;
    const Screening screening = screens_[kind]->screen(text.substr(from));
    for (const std::size_t place : screening.places) {
      const std::size_t begin = std::max(done, passage_start(text, from + place));
      done = std::max(done, passage_end(text, from + place + kPassageBytes));
      if (begin < done) passages.push_back({begin, done, kind});
    }
    const std::size_t end = from + screening.screened_size;
    if (std::max(done, end) == text.size()) return {std::move(passages), text.size(), kind};
    done = std::max(done, passage_start(text, end));
  }
  return {std::move(passages), done, kind};
}

bool TextKinds::learn(std::string_view plaintext) {
  if (size_ == tuning::kMaxTextKinds) return false;
  next_text_.append(plaintext);
  const std::string_view text = next_text_.view();
  std::unique_ptr<const KeyChecker>& checker = checkers_[size_];
  if (text.size() < (checker ? tuning::kLearnedBytes : kCrackSample)) return false;

  const std::size_t sample_start = passage_start(text, text.size() - kCrackSample);
  auto latest = std::make_unique<KeyChecker>(checkers_[0]->for_sample(text.substr(sample_start)));
  // A screen that learned two kinds of text would pass both, although its checker suits only one.
  if (!checker || (!checker->is_like(*latest) && ++restarts_ < tuning::kMaxTextKinds)) {
    checker = std::move(latest);
    next_text_.remove_prefix(sample_start);
    return true;
  }
  screens_[size_] = make_line_screen(*checker, text, *kernels_);
  next_text_.resize(0);
  ++size_;
  return false;
}

}  // namespace untwist
