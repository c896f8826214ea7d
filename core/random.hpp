// Chance that is the same for a seed on every platform.
#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <cstdint>

#include "core/modular.hpp"

namespace untwist {

/// The standard defines this engine to the bit, but none of its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }
  /// The same number, sooner, for a limit that is used often.
  std::uint64_t below(const Divisor& limit) { return limit.remainder(engine_()); }

 private:
  /// The same as `std::mt19937_64`, whose refill in libstdc++ has a branch on a random bit.
  boost::random::mt19937_64 engine_;
};

}  // namespace untwist
