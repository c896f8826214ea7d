// Compiles the vector kernels once for each instruction set, and lists those that this CPU has.
//
// Only Highway's headers are used. Its library would detect the CPU for us, but loading it
// calibrates a timer, which takes longer than all the rest of start-up.

#include "core/kernels/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

#include "core/ciphers/twist.hpp"
#include "core/error.hpp"
#include "core/kernels/simd/splats.hpp"
#include "core/kernels/stride.hpp"
#include "core/text/text.hpp"

// Enable exactly the targets that `detect` knows, whatever Highway adds and whatever -march says.
// By default, Highway drops all targets below the best one that the compiler's flags allow. The bit
// after HWY_NEON is NEON_WITHOUT_AES, which older versions lack. SVE is left out because its
// vectors have no size at compile time, and SSSE3 because CPUs with nothing newer are too rare to
// justify the code size.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_NEON << 1 | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_TARGET_INCLUDE "core/kernels/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The fallback targets emulate vectors, and one has too few lanes for a lookup table. The scalar
// kernels are used instead.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
#include "core/kernels/simd/vector.inc"

#include "core/kernels/simd/ascii_set.inc"
#include "core/kernels/simd/digits.inc"
#include "core/kernels/simd/pair_filter.inc"
#include "core/kernels/simd/periodic.inc"
#include "core/kernels/simd/permute.inc"
#include "core/kernels/simd/scan.inc"
#include "core/kernels/simd/stride.inc"
#include "core/kernels/simd/substitution.inc"
#include "core/kernels/simd/trigram_set.inc"
#include "core/kernels/simd/twist.inc"

namespace untwist::HWY_NAMESPACE {
constexpr Kernels named(std::string_view name, decltype(Kernels::twist) twist_transform = twist) {
  return {
      name,       find_line_ends,  count_lines,   mark,          mark_outside,    span,
      count_runs, find_run,        compress,      expand,        find_pairs,      find_line_without,
      substitute, substitute_page, repeat_steps,  count_moves,   apply_periodic,  permute,
      xor_with,   pack_groups,     unpack_groups, pack_messages, unpack_messages, twist_transform};
}
}  // namespace untwist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace untwist {
namespace {

std::vector<const Kernels*> detect() {
  std::vector<const Kernels*> found;
#if HWY_TARGETS & HWY_AVX2
  static constexpr Kernels kAvx2 = N_AVX2::named("avx2");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) found.push_back(&kAvx2);
#endif
#if HWY_TARGETS & HWY_AVX3
  // `twist` uses the AVX2 kernel, because short messages take up to twice as long with 64-byte
  // vectors, which all straddle cache lines.
  static constexpr Kernels kAvx512 = N_AVX3::named("avx512", N_AVX2::twist);
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq")) {
    // On processors older than those with VBMI2, AVX-512 costs more than it gains.
    found.insert(__builtin_cpu_supports("avx512vbmi2") ? found.begin() : found.end(), &kAvx512);
  }
#endif
#if HWY_TARGETS & HWY_SSE4
  static constexpr Kernels kSse4 = N_SSE4::named("sse4");
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) found.push_back(&kSse4);
#endif
#if HWY_TARGETS & HWY_NEON << 1
  static constexpr Kernels kNeon = N_NEON_WITHOUT_AES::named("neon");
  found.push_back(&kNeon);
#elif HWY_TARGETS & HWY_NEON
  static constexpr Kernels kNeon = N_NEON::named("neon");
  found.push_back(&kNeon);
#endif
  found.push_back(&plain_kernels);
  return found;
}

}  // namespace

std::span<const Kernels* const> available_kernels() {
  static const std::vector<const Kernels*> found = detect();
  return found;
}

const Kernels& find_kernels(std::string_view name) {
  std::string names = "auto";
  for (const Kernels* kernels : available_kernels()) {
    if (name == "auto" || name == kernels->name) return *kernels;
    names += fmt::format(", {}", kernels->name);
  }
  throw Failure("the SIMD target {} is not available on this CPU; the choices are {}",
                excerpt(name), names);
}

}  // namespace untwist
#endif
