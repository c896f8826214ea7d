#include "pipeline/job/selection.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/read/suffixes.hpp"

namespace untwist {
namespace {

bool has_alternatives(const std::string& pattern) {
  return fnmatch("*{*@(,|..)*}*", pattern.c_str(), FNM_EXTMATCH) == 0 &&
         pattern.find("\\{") == std::string::npos;
}

/// Advice for a `--glob` that is written in another tool's syntax, and so would match nothing.
std::optional<std::string_view> advice_for_glob(const std::string& glob) {
  if (glob.starts_with('!')) return "to leave names out, use --exclude";
  if (has_alternatives(glob)) return "braces are not expanded, so repeat --glob for each choice";
  if (glob.find('/') != std::string::npos)
    return "--glob takes names and not paths, so give the directory as an input";
  return std::nullopt;
}

}  // namespace

bool Selection::excludes(const std::string& path, std::size_t relative_start) const {
  return std::ranges::any_of(excluded, [&](std::string pattern) {
    if (pattern.ends_with('/')) pattern.pop_back();
    const auto matches = [&](std::size_t from) {
      return fnmatch(pattern.c_str(), &path[from], 0) == 0;
    };
    if (pattern.find('/') == std::string::npos) return matches(path.rfind('/') + 1);
    if (matches(0)) return true;
    if (pattern.starts_with("./") || pattern.starts_with('/'))
      pattern.erase(0, pattern.find('/') + 1);
    return matches(relative_start);
  });
}

bool Selection::includes(const std::string& file_name) const {
  if (is_ignored(file_name)) return false;
  return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
           return fnmatch(glob.c_str(), file_name.c_str(), 0) == 0;
         });
}

bool Selection::looks_into(const std::string& file_name) const {
  return opens_archives && !includes(file_name) && is_named_like_archive(file_name);
}

bool Selection::would_read(const std::filesystem::path& within) const {
  for (std::filesystem::path part = within; !part.empty(); part = part.parent_path()) {
    if (hides(part.filename().native()) || excludes(part, 0)) return false;
  }
  return includes(within.filename());
}

std::optional<std::string> Selection::mistake_in_globs() const {
  for (const std::string& glob : globs) {
    if (const auto advice = advice_for_glob(glob))
      return fmt::format("no file matches {}; {}", excerpt(glob), *advice);
  }
  return std::nullopt;
}

void Selection::check_exclusions() const {
  for (const std::string& pattern : excluded) {
    if (!pattern.starts_with('!') && !has_alternatives(pattern)) continue;
    throw Failure("{} would exclude nothing; {}", excerpt(pattern),
                  pattern.starts_with('!')
                      ? "to read only certain names, use --glob"
                      : "braces are not expanded, so repeat --exclude for each choice");
  }
}

}  // namespace untwist
