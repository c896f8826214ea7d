// The dotted paths that are given with `--json-field` and `--key-field`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// Paths are matched as text, so a member name may itself contain dots, such as `log.level`.
class JsonPaths {
 public:
  struct Path {
    std::string text;  ///< Has a dot before each name. The path of the whole record is empty.
    std::vector<std::size_t> keys{};  ///< The indices of the key fields that have this path.
    std::size_t position = 0;         ///< Its position in `selected`, unless it is a key.

    bool is_key() const { return !keys.empty(); }
  };

  /// A value's position on the shortest path that passes through it. `used` is the number of
  /// characters of that path that have been matched.
  struct Place {
    const Path* path = nullptr;  ///< Null if no path passes through the value.
    std::size_t used = 0;

    bool is_end() const { return path != nullptr && used == path->text.size(); }
  };

  /// Throws `Failure` if a path is empty, or if only key fields are selected.
  JsonPaths(std::string_view list, std::span<const std::string> key_fields);

  /// The paths other than keys, as they were typed.
  const std::vector<std::string>& selected() const { return selected_; }

  Place root() const { return {&paths_.front(), 0}; }

  /// Returns the position of the member or element `name` of the value at `outer`. `outer.path`
  /// must not be null.
  Place within(Place outer, std::string_view name) const {
    const std::size_t end = outer.used + 1 + name.size();
    for (const Path& path : paths_) {
      const std::string_view text = path.text;
      if (end > text.size() || (end < text.size() && text[end] != '.')) continue;
      if (text[outer.used] == '.' && is_at(name, text.data() + outer.used + 1) &&
          (&path == outer.path || text.starts_with({outer.path->text.data(), outer.used})))
        return {&path, end};
    }
    return {};
  }

 private:
  /// Whether `text` starts with `name`. Names are short and most differ early, so calling `memcmp`
  /// would be slower.
  static bool is_at(std::string_view name, const char* text) {
    return std::ranges::mismatch(name.begin(), name.end(), text, std::unreachable_sentinel).in1 ==
           name.end();
  }

  std::vector<Path> paths_;  ///< Sorted by length, shortest first.
  std::vector<std::string> selected_;
};

}  // namespace untwist
