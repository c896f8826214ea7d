#include "core/kernels/simd/splats.hpp"

namespace untwist {

constexpr std::array<Splat, 256> splats = [] {
  std::array<Splat, 256> table{};
  for (std::uint8_t byte = 0; Splat & splat : table) splat.bytes.fill(byte++);
  return table;
}();

}  // namespace untwist
