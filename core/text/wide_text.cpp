#include "core/text/wide_text.hpp"

#include <utf8.h>

#include <boost/iterator/function_output_iterator.hpp>
#include <cstring>
#include <functional>

namespace untwist {

template <typename CodeUnit>
std::string_view WideTextDecoder<CodeUnit>::convert(std::string_view piece) {
  held_ += piece;
  take_whole_characters();
  converted_.resize(4 * units_.size());
  char* end = converted_.data();
  const auto append = [&end](char c) { *end++ = c; };
  const auto appender = boost::make_function_output_iterator(std::cref(append));
  try {
    if constexpr (sizeof(CodeUnit) == 2) {
      utf8::utf16to8(units_.begin(), units_.end(), appender);
    } else {
      utf8::utf32to8(units_.begin(), units_.end(), appender);
    }
  } catch (const utf8::exception&) {
    is_invalid_ = true;
  }
  return {converted_.data(), end};
}

// A trailing high surrogate stays in `held_` until the rest of its pair arrives.
template <typename CodeUnit>
void WideTextDecoder<CodeUnit>::take_whole_characters() {
  using boost::endian::order;
  constexpr CodeUnit kMark = 0xFEFF;
  units_.resize(held_.size() / sizeof(CodeUnit));
  if (units_.empty()) return;
  std::memcpy(units_.data(), held_.data(), units_.size() * sizeof(CodeUnit));
  if (!order_)
    order_ = boost::endian::big_to_native(units_[0]) == kMark ? order::big : order::little;
  if (order_ != order::native) {
    for (CodeUnit& unit : units_) unit = boost::endian::endian_reverse(unit);
  }
  if (sizeof(CodeUnit) == 2 && units_.back() >= 0xD800 && units_.back() < 0xDC00) units_.pop_back();
  held_.erase(0, units_.size() * sizeof(CodeUnit));
}

template class WideTextDecoder<char16_t>;
template class WideTextDecoder<char32_t>;

}  // namespace untwist
