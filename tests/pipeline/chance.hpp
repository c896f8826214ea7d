// Helpers that make random choices inside a RapidCheck property.
#pragma once

#include <rapidcheck.h>

#include "tests/support.hpp"

namespace untwist::test {

inline std::size_t below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

template <typename Range>
auto one_of(const Range& range) {
  return *(std::begin(range) + below(std::size(range)));
}

inline Strategy any_strategy() {
  return {1 + below(8), 1 + below(below(2) == 0 ? 20 : 900), one_of(available_kernels()),
          below(2) * below(200)};
}

}  // namespace untwist::test
