#include "stages/select/json_paths.hpp"

#include <algorithm>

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

}  // namespace

JsonPaths::JsonPaths(std::string_view list, std::span<const std::string> key_fields) {
  const auto path_for = [this](const std::string& text) -> Path& {
    const auto found = std::ranges::find(paths_, text, &Path::text);
    return found != paths_.end() ? *found : paths_.emplace_back(Path{text});
  };
  for (std::size_t index = 0; index < key_fields.size(); ++index)
    path_for(path_text(key_fields[index], parameter::key_field.name)).keys.push_back(index);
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

}  // namespace untwist
