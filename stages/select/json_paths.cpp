#include "stages/select/json_paths.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "stages/select/options.hpp"

namespace untwist {
namespace {

std::string path_text(std::string_view typed, std::string_view flag) {
  typed = trim(typed);
  if (typed.empty())
    throw Failure("{} takes paths such as msg, .event.text or tags.0, not ''", flag);
  if (typed == ".") return {};
  return std::string(typed.starts_with('.') ? "" : ".").append(typed);
}

}  // namespace

JsonPaths::JsonPaths(std::string_view list, const std::optional<std::string>& key) {
  const auto key_text = key ? std::optional(path_text(*key, "--key-field")) : std::nullopt;
  for (const std::string_view typed : list.empty() ? std::vector{list} : split(list, ',')) {
    std::string text = path_text(typed, "--json-field");
    if (text != key_text) paths_.push_back({std::move(text), false});
  }
  if (paths_.empty()) throw Failure("{}", kOnlyTheKey);
  if (key_text) paths_.push_back({*key_text, true});
  std::ranges::sort(paths_, {}, [](const Path& path) { return path.text.size(); });
}

}  // namespace untwist
