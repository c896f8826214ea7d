// Chance that is the same for a seed on every platform.
#pragma once

#include <cstdint>
#include <random>

namespace untwist {

/// The standard defines this engine to the bit, but none of its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace untwist
