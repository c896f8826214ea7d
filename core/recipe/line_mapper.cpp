#include "core/recipe/line_mapper.hpp"

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"

namespace untwist {

LineMapper::LineMapper(std::string_view text, const Kernels& kernels, Unit unit)
    : kernels_(&kernels) {
  text_.append(text);
  for (const std::string_view line : messages_in(text_.view(), unit)) lines_.push_back({line});
}

std::string_view LineMapper::map(const Transform& transform, CipherState& state) {
  results_.resize(0);
  good_ = transform.apply({lines_, false, kernels_}, state, results_);
  if (!good_) fill_bad_lines();
  return results_.view().substr(0, results_.size() - (text_.view().ends_with('\n') ? 0 : 1));
}

std::size_t LineMapper::bad_size() const {
  std::size_t size = 0;
  for (const Message& line : lines_)
    size += line.result_size == Message::kBad ? line.text.size() : 0;
  return size;
}

void LineMapper::fill_bad_lines() {
  const Buffer unfilled = std::exchange(results_, {});
  for (std::size_t at = 0; const Message& line : lines_) {
    const bool bad = line.result_size == Message::kBad;
    if (bad) std::fill_n(results_.extend(line.text.size()), line.text.size(), '#');
    const std::size_t size = (bad ? 0 : line.result_size) + 1;
    results_.append(unfilled.view().substr(std::exchange(at, at + size), size));
  }
}

std::optional<std::string> map_lines(const Transform& transform, std::string_view text,
                                     const Kernels& kernels) {
  LineMapper mapper(text, kernels);
  const std::string_view results = mapper.map(transform);
  return mapper.was_good() ? std::optional<std::string>(results) : std::nullopt;
}

}  // namespace untwist
