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
    const std::size_t end = from + screening.size;
    if (std::max(done, end) == text.size()) return {std::move(passages), text.size(), kind};
    done = std::max(done, passage_start(text, end));
  }
  return {std::move(passages), done, kind};
}

const KeyChecker& TextKinds::checker(std::size_t kind) const {
  return *checkers_[kind < checkers_.size() && checkers_[kind] ? kind : 0];
}

bool TextKinds::learn(std::string_view plaintext) {
  if (size_ == tuning::kMaxTextKinds) return false;
  next_text_.append(plaintext);
  std::unique_ptr<const KeyChecker>& checker = checkers_[size_];
  const bool makes_checker = !checker && next_text_.size() >= kCrackSample;
  if (makes_checker)
    checker = std::make_unique<KeyChecker>(checkers_[0]->for_sample(next_text_.view()));
  if (next_text_.size() >= tuning::kLearnedBytes) {
    screens_[size_] = make_line_screen(*checker, next_text_.view(), *kernels_);
    next_text_.resize(0);
    ++size_;
  }
  return makes_checker;
}

}  // namespace untwist
