#include "stages/crack/key_change/input_check.hpp"

#include <algorithm>
#include <utility>

#include "core/text/unicode.hpp"

namespace untwist {

InputCheck::InputCheck(const Solution& solution, std::span<const LanguageModel* const> models,
                       const Kernels& kernels)
    : kinds_({solution.plaintext, *solution.model, models}, kernels),
      sample_left_(std::ssize(solution.plaintext) - std::ranges::count(solution.plaintext, '\n')) {
  for (const std::string& letter : solution.uncertainty.unseen_letters) {
    unseen_letters_.insert(unseen_letters_.end(),
                           {letter, unicode::utf8(unicode::uppercase(code_point(letter)))});
  }
}

std::size_t InputCheck::find_unseen_letter(std::string_view plaintext) const {
  std::size_t first = std::string_view::npos;
  for (const std::string& letter : unseen_letters_) first = std::min(first, plaintext.find(letter));
  return first;
}

void InputCheck::add_passage(const Excerpt& text, Selection::Passage passage, Results& results) {
  excess_checks_ -= static_cast<double>(passage.end - passage.begin) / tuning::kBytesPerCheck;
  set_kind(passage.kind);
  std::size_t at = recent_.plaintext().size();
  recent_.append(text, passage.begin, passage.end);
  const std::string_view all = recent_.plaintext();
  while (at < all.size() && !has_reported_) {
    const std::size_t begin = std::exchange(at, passage_end(all, at));
    sample_left_ -= static_cast<std::ptrdiff_t>(at - begin) - (all[at - 1] == '\n' ? 1 : 0);
    const double bits = sample_left_ < 0 ? suspicion(begin, at) : 0;
    // Consecutive lines add up, so a longer change is checked however high the limit is.
    run_suspicion_ = bits > 0 ? run_suspicion_ + bits : 0;
    if (run_suspicion_ <=
        std::clamp(excess_checks_ * tuning::kSuspicionPerCheck, 0.0, tuning::kMaxSuspicion))
      continue;
    run_suspicion_ = 0;
    ++excess_checks_;
    // Even a long line is checked with some of the text before it.
    check(passage_start(all, std::min(at, begin + kPassageBytes / 2)), at, false, results);
  }
  recent_ = recent_.last_passage();
}

void InputCheck::screen_and_add(const Excerpt& text, std::size_t first_kind, Results& results) {
  const std::string_view all = text.plaintext();
  const auto [passages, screened_size, kind] = kinds_.select(all, first_kind);
  for (const Selection::Passage& passage : passages) add_passage(text, passage, results);
  if (screened_size == all.size()) return skip_to(all.size(), text, kind);
  for (std::size_t at = screened_size; at < all.size() && !has_reported_;) {
    const std::size_t begin = std::exchange(at, passage_end(all, at + kCrackSample));
    add_passage(text, {begin, at, kind}, results);
    // The previous checker did not suit this text, so a new one starts with a full budget.
    if (kind == kinds_.size() && kinds_.learn(all.substr(begin, at - begin))) excess_checks_ = 0;
  }
}

void InputCheck::add_short(const Excerpt& text, Results& results) {
  const std::size_t size = text.plaintext().size();
  if (size < kPassageBytes && kind_ < kinds_.size()) {
    add_passage(text, {0, size, kind_}, results);
  } else {
    screen_and_add(text, kind_, results);
  }
  short_texts_.append(text.plaintext());
  if (short_texts_.size() < 4 * kCrackSample) return;
  set_kind(kinds_.select(short_texts_.view(), 0).last_kind);
  short_texts_.resize(0);
}

void InputCheck::skip_to(std::size_t size, const Excerpt& last, std::size_t kind) {
  excess_checks_ -= static_cast<double>(size) / tuning::kBytesPerCheck;
  recent_ = last.last_passage();
  set_kind(kind);
}

void InputCheck::finish(Results& results) {
  if (sample_left_ < 0) check(0, recent_.plaintext().size(), true, results);
}

void InputCheck::report(const Warning& warning, Results& results) {
  if (!has_reported_.exchange(true))
    results.report({Severity::input_error, warning.line, "doubtful: " + warning.text});
}

void InputCheck::set_kind(std::size_t kind) {
  kind_ = kind;
  if (kinds_.has_checker(kind)) checker_kind_ = kind;
}

double InputCheck::suspicion(std::size_t begin, std::size_t end) const {
  // A short line is no evidence by itself, so it is also judged with the text before it.
  constexpr std::size_t kShortLine = 16;
  const std::string_view text = recent_.plaintext().substr(0, end);
  const double bits = kinds_.checker(checker_kind_).suspicion(text.substr(begin));
  if (bits > 0 || end - begin > kShortLine) return bits;
  return kinds_.checker(checker_kind_).suspicion(text.substr(end - std::min(end, 2 * kShortLine)));
}

void InputCheck::check(std::size_t begin, std::size_t end, bool ends_input, Results& results) {
  const std::string_view plaintext = recent_.plaintext().substr(begin, end - begin);
  auto warning = kinds_.checker(checker_kind_)
                     .check(plaintext, recent_.ciphertext().substr(begin, end - begin), ends_input);
  if (!warning) return;
  warning->line = recent_.line_at(begin + first_lines(plaintext, warning->line - 1).size());
  report(*warning, results);
}

}  // namespace untwist
