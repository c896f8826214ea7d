// Random numbers that are the same for a seed on every platform.
#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/modular.hpp"

namespace untwist {

/// The standard defines its engines to the bit, but none of its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  /// One of any number of streams for a seed. They come from SplitMix64, which takes no time to
  /// set up.
  Random(std::uint64_t seed, std::uint64_t stream) : counter_(mixed(mixed(seed) + stream)) {}

  std::uint64_t next() { return engine_ ? (*engine_)() : mixed(counter_ += 0x9E3779B97F4A7C15); }
  std::uint64_t below(std::uint64_t limit) { return next() % limit; }
  /// Gives `take` the next `count` such numbers, sooner.
  template <typename Take>
  void many_below(const Divisor limit, std::size_t count, Take take) {
    const auto draw_from = [&](auto&& source) {
      for (std::size_t i = 0; i < count; ++i) take(limit.remainder(source()));
    };
    engine_ ? draw_from(*engine_) : draw_from([this] { return next(); });
  }

 private:
  static constexpr std::uint64_t mixed(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
  }

  /// The same as `std::mt19937_64`, whose refill in libstdc++ has a branch on a random bit.
  std::optional<boost::random::mt19937_64> engine_;
  std::uint64_t counter_ = 0;
};

}  // namespace untwist
