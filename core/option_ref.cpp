#include "core/option_ref.hpp"

#include "core/text/text.hpp"

namespace untwist {
namespace {

// A reference is NAME or NAME=VALUE between these two bytes, which never occur in UTF-8.
constexpr char kOpen = '\xFE';
constexpr char kClose = '\xFF';

}  // namespace

std::string option_ref(std::string_view name, std::optional<std::string_view> value) {
  std::string reference(1, kOpen);
  reference += name;
  if (value) reference.append("=").append(*value);
  return reference + kClose;
}

std::string member_name(std::string_view name) { return replaced(std::string(name), "-", "_"); }

std::string spell_options(std::string_view message, SpellOption spell) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::string spelled;
  for (;;) {
    const std::size_t open = message.find(kOpen);
    const std::size_t close = message.find(kClose, open);
    if (close == kNone) return spelled.append(message);
    const std::string_view reference = message.substr(open + 1, close - open - 1);
    const std::size_t equals = reference.find('=');
    spelled += message.substr(0, open);
    spelled += spell(reference.substr(0, equals),
                     equals == kNone ? std::nullopt : std::optional(reference.substr(equals + 1)));
    message.remove_prefix(close + 1);
  }
}

}  // namespace untwist
