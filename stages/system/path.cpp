#include "stages/system/path.hpp"

#include <linux/magic.h>
#include <sys/vfs.h>

#include "core/text/text.hpp"
#include "stages/system/descriptor.hpp"

namespace untwist {

namespace fs = std::filesystem;

fs::path directory_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

fs::path resolve_symlinks(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMaxLinks && fs::is_symlink(path, error) && !is_descriptor_name(path); ++i) {
    path = directory_of(path) / fs::read_symlink(path, error);
  }
  return path;
}

bool is_descriptor_name(const fs::path& path) {
  struct statfs system{};
  return parse_unsigned(path.filename().native()) &&
         statfs(directory_of(path).c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

std::optional<int> own_descriptor(const fs::path& path) {
  const fs::path end = resolve_symlinks(path);
  std::error_code error;
  const auto lies_in = [&](const char* directory) {
    return fs::equivalent(directory_of(end), directory, error);
  };
  if (is_descriptor_name(end) && (lies_in("/proc/self/fd") || lies_in("/proc/thread-self/fd")))
    return static_cast<int>(parse_unsigned(end.filename().native()).value_or(0));
  const auto status = status_of(path);
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    const auto standard = status ? status_of(fd) : std::nullopt;
    if (standard && FileId::of(*standard) == FileId::of(*status)) return fd;
  }
  return std::nullopt;
}

}  // namespace untwist
