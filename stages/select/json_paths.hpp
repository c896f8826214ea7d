// The dotted paths that `--json-field` and its `--key-field` give.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// They are matched as text, so a name may have dots of its own, as `log.level` often has.
class JsonPaths {
 public:
  struct Path {
    std::string text;  ///< With a dot before each name. That of the whole record is empty.
    std::vector<std::size_t> keys{};  ///< The indices of the key fields that have this path.

    bool is_key() const { return !keys.empty(); }
  };

  /// How far a value is along the shortest path that leads through it.
  struct Place {
    const Path* path = nullptr;  ///< Null if none does.
    std::size_t used = 0;

    bool is_end() const { return path != nullptr && used == path->text.size(); }
  };

  /// Throws `Failure` if one is empty, or only the key is left.
  JsonPaths(std::string_view list, std::span<const std::string> key_fields);

  Place root() const { return {&paths_.front(), 0}; }

  /// The place of a member or element of the value at `outer`, which is on a path.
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
  /// Names are short, and most differ early, so a call of `memcmp` would cost more.
  static bool is_at(std::string_view name, const char* text) {
    return std::ranges::mismatch(name.begin(), name.end(), text, std::unreachable_sentinel).in1 ==
           name.end();
  }

  std::vector<Path> paths_;  ///< The shortest first.
};

}  // namespace untwist
