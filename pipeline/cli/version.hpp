// The version and compiler of this build.
#pragma once

#include <string_view>

namespace untwist::cli {

inline constexpr std::string_view kVersion = UNTWIST_VERSION;

#ifdef __clang__
inline constexpr std::string_view kCompiler = "clang " __clang_version__;
#else
inline constexpr std::string_view kCompiler = "gcc " __VERSION__;
#endif

}  // namespace untwist::cli
