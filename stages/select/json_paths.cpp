#include "stages/select/json_paths.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/select/options.hpp"

namespace untwist {
namespace {

std::string path_text(std::string_view typed, std::string_view option) {
  typed = trim(typed);
  if (typed.empty())
    throw Failure("{} takes paths such as msg, .event.text or tags.0, not ''", option_ref(option));
  if (typed == ".") return {};
  return std::string(typed.starts_with('.') ? "" : ".").append(typed);
}

bool has_wildcard(const std::string& text) {
  return std::ranges::any_of(std::array{".*.", ".*[", "[]", "[*]"}, [&](const char* wildcard) {
    return (text + '.').find(wildcard) != std::string::npos;
  });
}

}  // namespace

JsonPaths::JsonPaths(std::string_view list, std::span<const std::string> key_fields) {
  const auto path_for = [this](const std::string& text) -> Path& {
    const auto found = std::ranges::find(paths_, text, &Path::text);
    return found != paths_.end() ? *found : paths_.emplace_back(Path{text, has_wildcard(text)});
  };
  for (std::size_t index = 0; index < key_fields.size(); ++index) {
    Path& path = path_for(path_text(key_fields[index], parameter::key_field.name));
    if (path.has_wildcard)
      throw Failure("a record has one key, so {} takes no wildcard", parameter::key_field.ref());
    path.keys.push_back(index);
  }
  for (const std::string_view typed : list.empty() ? std::vector{list} : split(list, ',')) {
    const std::size_t known = paths_.size();
    Path& path = path_for(path_text(typed, "json-field"));
    if (paths_.size() == known) continue;
    path.position = selected_.size();
    selected_.emplace_back(trim(typed));
  }
  if (selected_.empty()) throw only_keys_selected();
  std::ranges::sort(paths_, {}, [](const Path& path) { return path.text.size(); });
}

std::vector<JsonPaths::Cursor> JsonPaths::cursor_stack() const {
  std::vector<Cursor> cursors;
  std::size_t steps = 0;
  for (const Path& path : paths_) {
    cursors.push_back({&path, path.text});
    steps += std::ranges::count(path.text, '.') + std::ranges::count(path.text, '[');
  }
  cursors.resize(cursors.size() + steps);
  return cursors;
}

std::size_t JsonPaths::special_step_size(std::string_view rest, std::string_view name) {
  if (rest.starts_with(".*")) return ends_step(rest.substr(2)) ? 2 : 0;
  const std::size_t start = rest.find('[') + 1;
  const std::size_t end = rest.find(']');
  if (end == std::string_view::npos || !ends_step(rest.substr(end + 1))) return 0;
  const std::string_view inside = rest.substr(start, end - start);
  return inside.empty() || inside == "*" || inside == name ? end + 1 : 0;
}

}  // namespace untwist
