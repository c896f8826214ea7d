// The rules of `--glob`, `--exclude` and `--hidden`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stages/diagnostic.hpp"

namespace untwist {

/// Which of a directory's files, and of an archive's members, are read.
struct Selection {
  std::vector<std::string> globs{};
  /// Glob patterns to exclude. A pattern with a slash is matched against paths, and any other
  /// against names.
  std::vector<std::string> excluded{};
  bool hidden = false;
  std::string ignored_suffix{};
  Severity severity_if_empty = Severity::warning;
  bool opens_archives = true;

  /// Whether `excluded` matches this file or directory. `relative_start` is the offset in `path` of
  /// the path relative to the walked directory.
  bool excludes(const std::string& path, std::size_t relative_start) const;
  bool hides(std::string_view name) const {
    return !hidden && name.starts_with('.') && name != "..";
  }
  bool is_ignored(const std::string& file_name) const {
    return !ignored_suffix.empty() && file_name.ends_with(ignored_suffix);
  }
  bool includes(const std::string& file_name) const;
  /// Whether a file is not included itself, but may be an archive with members that are.
  bool looks_into(const std::string& file_name) const;

  /// Whether a directory walk would read a file at the relative path `within`, if one existed.
  bool would_read(const std::filesystem::path& within) const;

  // These complete a message that there is "no file to read".
  static constexpr std::string_view kAllHidden = "; give --hidden to read its hidden entries";
  static constexpr std::string_view kAllExcluded = " other than those that --exclude skips";
  std::string_view why_not_included(const std::string& file_name) const {
    return is_ignored(file_name) ? " other than the answer files of --check"
                                 : " whose name matches --glob";
  }

  /// Explains why one of `globs` cannot match anything, if it is in another tool's syntax.
  std::optional<std::string> mistake_in_globs() const;
  /// Throws `Failure` if one of `excluded` is in another tool's syntax.
  void check_exclusions() const;
};

}  // namespace untwist
