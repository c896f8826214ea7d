// Path helpers that resolve symbolic links and recognise paths that name file descriptors.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace untwist {

inline std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::filesystem::path directory_of(const std::filesystem::path& path);

/// Follows symbolic links to the path that a rename must replace so that `path` shows the new
/// content and remains a link.
std::filesystem::path resolve_symlinks(std::filesystem::path path);

/// Whether `path` names an open descriptor of some process, such as /proc/PID/fd/3. The target of
/// such a link may be a deleted file, and does not give the offset at which the descriptor's owner
/// expects the output.
bool is_descriptor_name(const std::filesystem::path& path);

/// Returns the descriptor of this process that `path` names, as /dev/fd/3 does. Otherwise returns
/// standard output or standard error if one of them is open on the same file as `path`.
std::optional<int> own_descriptor(const std::filesystem::path& path);

}  // namespace untwist
