// Random numbers that are the same for a seed on every platform.
#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/modular.hpp"

namespace untwist {

/// This class is needed because the C++ standard specifies the exact output of its engines, but not
/// of its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  /// Creates one of any number of streams for a seed. The streams use SplitMix64, which has almost
  /// no set-up cost.
  Random(std::uint64_t seed, std::uint64_t stream) : counter_(mixed(mixed(seed) + stream)) {}

  std::uint64_t next() { return engine_ ? (*engine_)() : mixed(counter_ += 0x9E3779B97F4A7C15); }
  std::uint64_t below(std::uint64_t limit) { return next() % limit; }
  /// Passes the next `count` random numbers below `limit` to `take`. This is faster than calling
  /// `below` repeatedly.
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

  /// Gives the same sequence as `std::mt19937_64`. Boost's is used because the state refill in
  /// libstdc++ branches on a random bit.
  std::optional<boost::random::mt19937_64> engine_;
  std::uint64_t counter_ = 0;
};

}  // namespace untwist
