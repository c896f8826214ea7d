// Lets a message mention an option without knowing how users write it.
//
// The lower layers embed references in their messages. A front end replaces each one with its own
// spelling, such as a command-line flag, before it shows the message.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace untwist {

/// Returns a reference to the option called `name`, optionally with a value.
std::string option_ref(std::string_view name, std::optional<std::string_view> value = {});

/// Returns the name of an option as a member of a struct or an object, with `_` for `-`.
std::string member_name(std::string_view name);

using SpellOption = std::string (*)(std::string_view name, std::optional<std::string_view> value);

/// Replaces each reference in `message` with what `spell` returns for it.
std::string spell_options(std::string_view message, SpellOption spell);

}  // namespace untwist
