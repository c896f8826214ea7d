// Every byte value, repeated across the widest vector.
#pragma once

#include <array>
#include <cstdint>

namespace untwist {

struct alignas(64) Splat {
  std::array<std::uint8_t, 64> bytes;
};

/// The kernels load their constants from this table. It is defined in a separate translation unit
/// to hide its values: when registers run short, GCC rematerializes a known constant with three
/// instructions.
extern const std::array<Splat, 256> splats;

}  // namespace untwist
