// The paths that are given with `--json-field` and `--key-field`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// Paths are matched as text, so a member name may itself contain dots or brackets, as `log.level`
/// and `tags[]` do.
class JsonPaths {
 public:
  struct Path {
    std::string text;  ///< Has a dot before each name. The path of the whole record is empty.
    bool has_wildcard = false;
    std::vector<std::size_t> keys{};  ///< The indices of the key fields that have this path.
    std::size_t position = 0;         ///< Its position in `selected`, unless it is a key.

    bool is_key() const { return !keys.empty(); }
  };

  /// A value's position on one of the paths that pass through it.
  struct Cursor {
    const Path* path;
    std::string_view rest;  ///< The part of the path that lies within the value.
  };

  /// Throws `Failure` if a path is empty, if a key has a wildcard, or if only keys are selected.
  JsonPaths(std::string_view list, std::span<const std::string> key_fields);

  std::size_t size() const { return paths_.size(); }
  /// Returns the path `.`, or null if it is not among these.
  const Path* whole_record() const { return paths_[0].text.empty() ? paths_.data() : nullptr; }
  /// Returns a cursor at the start of each path, followed by room for all their further steps.
  std::vector<Cursor> cursor_stack() const;
  /// The paths other than keys, as they were typed.
  const std::vector<std::string>& selected() const { return selected_; }

  /// Returns the size of the part of `rest` that selects the member or element `name`, or else 0.
  static std::size_t step_size(std::string_view rest, std::string_view name) {
    if (rest.starts_with('.') && name.size() < rest.size() && is_at(name, rest.data() + 1) &&
        ends_step(rest.substr(1 + name.size())))
      return 1 + name.size();
    return rest.size() > 1 && (rest[0] == '[' || rest[1] == '[' || rest[1] == '*')
               ? special_step_size(rest, name)
               : 0;
  }

 private:
  /// Whether `text` starts with `name`. Names are short and most differ early, so calling `memcmp`
  /// would be slower.
  static bool is_at(std::string_view name, const char* text) {
    return std::ranges::mismatch(name.begin(), name.end(), text, std::unreachable_sentinel).in1 ==
           name.end();
  }
  static bool ends_step(std::string_view rest) {
    return rest.empty() || rest[0] == '.' || rest[0] == '[';
  }
  /// Does the work of `step_size` for a wildcard or an index in brackets.
  static std::size_t special_step_size(std::string_view rest, std::string_view name);

  std::vector<Path> paths_;  ///< Sorted by length, shortest first.
  std::vector<std::string> selected_;
};

}  // namespace untwist
