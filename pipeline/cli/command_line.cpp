#include "pipeline/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/escape_arguments.hpp"
#include "pipeline/cli/help_text.hpp"
#include "pipeline/cli/reference.hpp"
#include "pipeline/cli/subcommands.hpp"
#include "pipeline/cli/version.hpp"
#include "stages/read/model_source.hpp"

namespace untwist::cli {
namespace {

/// Stores the option setters and calls them in command-line order, which determines the steps of a
/// recipe and the order of the inputs. CLI11 would call them grouped by option instead.
class Setters {
 public:
  void add(const CLI::Option* option, const Options::Setter& set) { setters_[option] = set; }

  void call(const CLI::App& command) const {
    std::map<const CLI::Option*, std::size_t> uses;
    for (const CLI::Option* option : command.parse_order()) {
      const auto setter = setters_.find(option);
      if (setter != setters_.end())
        setter->second(unescape_argument(option->results().at(uses[option]++)));
    }
  }

 private:
  std::map<const CLI::Option*, Options::Setter> setters_;
};

class ParsedOptions final : public Options {
 public:
  ParsedOptions(CLI::App& command, Setters& setters) : command_(&command), setters_(&setters) {}

  Options& under(const char* heading) override {
    command_->option_defaults()->group(heading);
    return *this;
  }

  Options& flag(const char* names, const char* description, std::function<void()> set) override {
    command_->add_flag_callback(names, std::move(set), description);
    return *this;
  }

  Options& value(const char* names, const char* value, const char* description,
                 const Setter& set) override {
    add(names, description, set)->type_name(value)->option_text(value)->expected(1)->take_all();
    return *this;
  }

  Options& operand(const char* name, const char* description, const Setter& set,
                   bool is_required) override {
    add(name, description, set)->expected(1)->required(is_required)->option_text(" ");
    return *this;
  }

  Options& operands(const char* name, const char* description, const Setter& take) override {
    add(name, description, take)
        ->expected(0, -1)
        ->allow_extra_args()
        ->take_all()
        ->option_text("...");
    return *this;
  }

  Options& hide(const char* flag) override {
    command_->get_option(flag)->group("");
    return *this;
  }

 private:
  CLI::Option* add(const char* names, const char* description, const Setter& set) {
    CLI::Option* option = command_->add_option(names, CLI::callback_t(), description);
    setters_->add(option, set);
    return option;
  }

  CLI::App* command_;
  Setters* setters_;
};

std::string version_text() {
  std::string text = fmt::format("untwist {}\nSIMD targets:", kVersion);
  for (const Kernels* kernels : available_kernels()) text += fmt::format(" {}", kernels->name);
  return text + '\n';
}

CommandInfo describe(const CLI::App& command) {
  CommandInfo info{command.get_name(), command.get_description(), "", {}, command.get_footer()};
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_positional()) {
      info.operands += option->get_expected_min() > 0 ? " " + option->get_name()
                                                      : " [" + option->get_name() + "...]";
    } else if (!option->get_group().empty()) {
      const auto& letters = option->get_snames();
      info.options.push_back({letters.empty() ? "" : letters[0], option->get_lnames()[0],
                              option->get_option_text(), option->get_description(),
                              option->get_group()});
    }
  }
  return info;
}

std::string reference_text(std::string_view kind, const CLI::App& app) {
  std::vector<CommandInfo> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(describe(*command));
  if (kind == "man") return manual_page(describe(app), commands);
  if (kind == "bash") return bash_completions(describe(app), commands);
  if (kind == "zsh") return zsh_completions(describe(app), commands);
  if (kind == "fish") return fish_completions(describe(app), commands);
  if (kind == "json") return options_as_json(commands);
  throw Failure("--generate takes man, bash, zsh, fish or json, not {}", excerpt(kind));
}

/// Hides all but the common options, and returns the footer for `-h`.
std::string shorten(CLI::App& command, const help::Page& page) {
  const std::vector<std::string_view> common = split(page.common_options, ' ');
  const CLI::Option* help = command.get_help_ptr();  // Its heading varies with CLI11's version.
  for (CLI::Option* option : command.get_options()) {
    if (option->get_positional() || option == help) continue;
    option->group(std::ranges::count(common, option->get_name()) > 0 ? help->get_group() : "");
  }
  return page.short_footer();
}

/// Returns the help text. The footer is appended here, because CLI11 2.5 and later would reflow the
/// examples in it.
std::string help_page(CLI::App& command, const help::Page& page, bool is_whole) {
  const std::string notes = is_whole ? command.get_footer() : shorten(command, page);
  command.footer("");
  std::string text = command.help(command.get_parent() != nullptr ? "untwist" : "") + '\n' + notes;
  while (text.find("\n\n\n") != std::string::npos) text = replaced(text, "\n\n\n", "\n\n");
  text.resize(text.find_last_not_of('\n') + 1);
  return text + '\n';
}

/// Rewords an error of CLI11, such as "--key: 1 required KEY missing", to match our own.
std::string reworded(const CLI::ParseError& error, const CLI::App& app) {
  if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr)
    return "unexpected argument " + excerpt(unescape_argument(app.remaining(true).at(0)));
  const std::string text = error.what();
  if (const std::size_t end = text.find(": 1 required ");
      text.starts_with("--") && end != std::string::npos)
    return text.substr(0, end) + " needs a value";
  return text.starts_with("The ") ? 't' + text.substr(1) : text;
}

class CommandLine {
 public:
  explicit CommandLine(std::string_view first_word) {
    app_.footer(help::kProgram.whole_footer(false))->require_subcommand(0, 1);
    app_.set_help_flag("-h,--help", "Show the common options; --help shows all");
    app_.get_formatter()->column_width(34);
    ParsedOptions(app_, setters_)
        .flag("-V,--version", "Show the version and this CPU's SIMD targets",
              [this] { reply_ = version_text(); })
        .value("--generate", "man|bash|zsh|fish|json",
               "Print a man page, completions or option list",
               [this](const std::string& kind) { reply_ = reference_text(kind, app_); });
    // Define only the named subcommand. Defining all would take a tenth of a short run's time.
    const bool is_named = std::ranges::count(subcommands(), first_word, &Subcommand::name) > 0;
    for (const Subcommand& subcommand : subcommands()) {
      if (!is_named || subcommand.name == first_word) define(subcommand);
    }
  }

  int run(std::span<const char* const> words, Console& console) {
    std::vector<std::string> reversed =
        escape_arguments(words, [this](const std::string& flag) { return takes_value(flag); });
    std::ranges::reverse(reversed);
    const bool wants_all_help = std::ranges::count(reversed, "--help") > 0;
    try {
      app_.parse(reversed);
      setters_.call(app_);
      for (const CLI::App* command : app_.get_subcommands()) setters_.call(*command);
    } catch (const CLI::CallForHelp&) {
      reply_ = asked_help(wants_all_help);
    } catch (const CLI::ParseError& error) {
      const auto named = app_.get_subcommands();
      if (named.empty() && words[0][0] != '-')
        throw Failure("{} is not a command; see 'untwist --help'", excerpt(words[0]));
      throw Failure("{}; see 'untwist {}--help'", reworded(error, app_),
                    named.empty() ? "" : named[0]->get_name() + ' ');
    }
    if (!reply_.empty()) {
      print(reply_);
      return 0;
    }
    if (command_ == nullptr) throw Failure("no command was given; see 'untwist --help'");

    arguments_.job.threads = useful_threads(arguments_.threads);
    arguments_.cipher.set_text_options(arguments_.job.text);
    arguments_.job.models = load_models(arguments_.cipher);
    return command_(arguments_, console);
  }

 private:
  std::string asked_help(bool is_whole) {
    if (app_.get_subcommands().empty()) return help_page(app_, help::kProgram, is_whole);
    CLI::App& named = *app_.get_subcommands()[0];
    const auto found = std::ranges::find(subcommands(), named.get_name(), &Subcommand::name);
    return help_page(named, found->help, is_whole);
  }

  bool takes_value(const std::string& flag) const {
    return std::ranges::any_of(app_.get_subcommands({}), [&](const CLI::App* command) {
      const CLI::Option* option = command->get_option_no_throw(flag);
      return option != nullptr && option->get_items_expected_min() > 0;
    });
  }

  void define(const Subcommand& subcommand) {
    CLI::App* added = app_.add_subcommand(subcommand.name, subcommand.description);
    added->footer(subcommand.help.whole_footer(subcommand.shows_caveats))->callback([&] {
      command_ = subcommand.run;
    });
    ParsedOptions options(*added, setters_);
    subcommand.add_options(options, arguments_);
  }

  CLI::App app_{"Streaming batch decoder for classical ciphers", "untwist"};
  Setters setters_;
  Arguments arguments_;
  Command command_ = nullptr;
  std::string reply_;  ///< Printed instead of running a command.
};

}  // namespace

int run_command_line(std::span<const char* const> words, Console& console) {
  return CommandLine(words.empty() ? "" : words[0]).run(words, console);
}

}  // namespace untwist::cli
