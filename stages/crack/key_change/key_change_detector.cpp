#include "stages/crack/key_change/key_change_detector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace untwist {
namespace {

/// Runs `work` on `check` after the work for all earlier text. Until there is a screen, only one
/// thread decodes, so the work can run at once.
void in_order(const std::shared_ptr<InputCheck>& check, Results& results, const auto& work) {
  if (check->kinds().size() == 0) return work(*check, results);
  results.ordered_work.emplace_back([check, work](Results& later) { work(*check, later); });
}

bool ends_range(const Batch* batch, const CountedText& range) {
  return batch == nullptr || batch->is_open() ||
         with_end(batch->records().back().text).end() == range.text.end();
}

}  // namespace

KeyChangeDetector::KeyChangeDetector(const Solution& solution,
                                     std::span<const LanguageModel* const> models,
                                     const Kernels& kernels)
    : check_(std::make_shared<InputCheck>(solution, models, kernels)) {}

std::unique_ptr<Observer> KeyChangeDetector::split(const LineRange& /*range*/) {
  return std::make_unique<KeyChangeDetector>(*this);
}

void KeyChangeDetector::observe(const Observation& seen, Results& results) {
  const std::size_t unseen = check_->find_unseen_letter(seen.results);
  const std::string_view text = seen.results.substr(0, unseen);
  if (range_.text.size() >= kCrackSample && text.size() >= kPassageBytes) {
    screen(seen, text, results);
  } else if (!text.empty()) {
    in_order(check_, results,
             [all = copy(seen, 0, text.size())](InputCheck& check, Results& later) {
               check.add_short(*all, later);
             });
  }
  if (unseen == std::string_view::npos) return;
  const Warning warning{
      fmt::format("the letter {} is uncertain, because it does not occur in the sample from which "
                  "the key was found; if it is wrong, correct the key and run 'untwist decode'",
                  character_at(seen.results, unseen)),
      copy(seen, unseen, unseen + 1)->line_at(0)};
  in_order(check_, results,
           [warning](InputCheck& check, Results& later) { check.report(warning, later); });
}

void KeyChangeDetector::screen(const Observation& seen, std::string_view text,
                               Results& results) const {
  // The blocks limit the size of a copy, however long a message is.
  for (std::size_t end = 0; end < text.size() && !check_->has_reported();) {
    const std::size_t begin = std::exchange(end, passage_end(text, end + tuning::kLearnedBytes));
    const Selection selection = check_->kinds().select(text.substr(begin, end - begin), 0);
    for (const Selection::Passage& passage : selection.passages) {
      in_order(check_, results,
               [part = copy(seen, begin + passage.begin, begin + passage.end), kind = passage.kind](
                   InputCheck& check, Results& later) {
                 check.add_passage(*part, {0, part->plaintext().size(), kind}, later);
               });
    }
    const std::size_t kind = selection.last_kind;
    if (begin + selection.screened_size < end) {
      in_order(
          check_, results,
          [rest = copy(seen, begin + selection.screened_size, end), kind](
              InputCheck& check, Results& later) { check.screen_and_add(*rest, kind, later); });
    } else if (end == text.size() && ends_range(seen.batch, range_)) {
      in_order(check_, results,
               [size = range_.text.size(), last = copy(seen, passage_start(text, end), end), kind](
                   InputCheck& check, Results& /*later*/) { check.skip_to(size, *last, kind); });
    }
  }
}

std::shared_ptr<Excerpt> KeyChangeDetector::copy(const Observation& seen, std::size_t begin,
                                                 std::size_t end) const {
  return std::make_shared<Excerpt>(seen, range_, begin, end);
}

void KeyChangeDetector::finish(Results& results) {
  in_order(check_, results, [](InputCheck& check, Results& later) { check.finish(later); });
}

}  // namespace untwist
