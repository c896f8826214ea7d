// The list of options that `--generate json` prints, for programs that pass options on.

#include "pipeline/cli/reference.hpp"
#include "stages/format/json.hpp"

namespace untwist::cli {

std::string options_as_json(Commands commands) {
  Buffer out;
  for (const CommandInfo& command : commands) {
    for (const OptionInfo& option : command.options) {
      out.append(R"({"command":)");
      append_json_string(out, command.name);
      append_json_member(out, "name", option.name);
      if (!option.letter.empty()) append_json_member(out, "letter", option.letter);
      if (!option.value.empty()) append_json_member(out, "value", option.value);
      append_json_member(out, "group", option.group);
      append_json_member(out, "description", option.description);
      out.append("}\n");
    }
  }
  return std::string(out.view());
}

}  // namespace untwist::cli
