// Every byte value, repeated across the widest vector.
#pragma once

#include <array>
#include <cstdint>

namespace untwist {

struct alignas(64) Splat {
  std::array<std::uint8_t, 64> bytes;
};

/// The kernels load their constants from here. It is defined where they cannot see its values,
/// because GCC rebuilds a constant that it knows, with three instructions, when registers run
/// short.
extern const std::array<Splat, 256> splats;

}  // namespace untwist
