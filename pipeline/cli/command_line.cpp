#include "pipeline/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/size.hpp"
#include "core/text.hpp"
#include "pipeline/cli/guard.hpp"
#include "pipeline/cli/help_text.hpp"
#include "pipeline/cli/reference.hpp"
#include "pipeline/cli/version.hpp"

namespace untwist::cli {
namespace {

using Command = int (*)(const Arguments&, Console&);
using Setter = std::function<void(const std::string&)>;

/// Adds options to one subcommand, under the heading that was named last.
class Options {
 public:
  explicit Options(CLI::App& command) : command_(&command) {}

  Options& under(const char* heading) {
    command_->option_defaults()->group(heading);
    return *this;
  }

  Options& flag(const char* names, const char* description, std::function<void()> set) {
    command_->add_flag_callback(names, std::move(set), description);
    return *this;
  }

  Options& flag(const char* names, const char* description, bool& target) {
    return flag(names, description, [&target] { target = true; });
  }

  /// `set` is called for each use, so the last one wins unless it collects them.
  Options& value(const char* names, const char* value, const char* description, const Setter& set) {
    add(names, description, set)->type_name(value)->option_text(value)->expected(1)->take_all();
    return *this;
  }

  Options& text(const char* names, const char* value, const char* description,
                std::optional<std::string>& target) {
    return this->value(names, value, description,
                       [&target](const std::string& word) { target = word; });
  }

  template <typename Target>
  Options& row(const OptionRow<Target>& option, std::string_view description, Target& target) {
    const std::string names =
        fmt::format("{}{}{}", option.short_flag, option.short_flag.empty() ? "" : ",", option.flag);
    return text(names.c_str(), std::string(option.value).c_str(), std::string(description).c_str(),
                target.*option.member);
  }

  /// A `value` of SIZE takes units.
  template <typename Number>
  Options& number(const char* names, const char* value, const char* description, Number& target,
                  std::uint64_t least = 1) {
    return this->value(names, value, description, [=, &target](const std::string& word) {
      const bool is_size = std::string_view(value) == "SIZE";
      const auto parsed = is_size ? parse_size(word) : parse_unsigned(word);
      if (!parsed || *parsed < least) {
        throw Failure("{} takes a whole number from {}{}, not {}", std::strstr(names, "--"), least,
                      is_size ? ", with K, M or G if you like" : "", excerpt(word));
      }
      const std::uint64_t number = *parsed;
      target = number;
    });
  }

  Options& operand(const char* name, const char* description, std::string& target) {
    add(name, description, [&target](const std::string& word) { target = word; })
        ->required()
        ->option_text(" ");
    return *this;
  }

  Options& operands(const char* name, const char* description, const Setter& take) {
    add(name, description, take)
        ->expected(0, -1)
        ->allow_extra_args()
        ->take_all()
        ->option_text("...");
    return *this;
  }

 private:
  CLI::Option* add(const char* names, const char* description, const Setter& set) {
    const auto set_each = [set](const CLI::results_t& words) {
      for (const std::string& word : words) set(unguarded(word));
      return true;
    };
    return command_->add_option(names, CLI::callback_t(set_each), description);
  }

  CLI::App* command_;
};

/// An option that only one cipher takes is shown with that cipher's name.
std::string help_for(const OptionRow<KeyOptions>& option) {
  std::vector<std::string_view> takers;
  for (const Cipher* cipher : ciphers()) {
    if (cipher->takes(option.member)) takers.push_back(cipher->name);
  }
  if (takers.size() != 1) return std::string(option.help);
  return fmt::format("{}: {}{}", takers[0], to_lower(option.help[0]), option.help.substr(1));
}

void add_key_options(Options& options, KeyOptions& key) {
  options.under("Key");
  for (const auto& option : kKeyOptions<>) options.row(option, help_for(option), key);
}

void add_part_options(Options& options, PartOptions& parts) {
  options.under("Parts of a line");
  for (const auto& option : kPartOptions<>) options.row(option, option.help, parts);
  options.number("--header", "N", "Copy each input's first N lines", parts.header, 0)
      .flag("--raw-cells", "Put no ' before a cell that is like a formula", parts.raw_cells);
}

void add_tuning_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  options.under("Tuning")
      .number("-j,--threads", "N", "Workers, up to the usable CPUs [all]", arguments.threads)
      .number("--chunk-size", "SIZE", "Bytes in a unit of work [256K]", job.chunk_size)
      .value("--simd", "TARGET", "auto, or a target that --version lists",
             [&job](const std::string& name) { job.kernels = &find_kernels(name); });
}

void add_job_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  OutputOptions& output = job.output;
  options
      .operands("PATH", "Files and directories [standard input]",
                [&job](const std::string& word) { job.operands.push_back({word}); })
      .under("Input")
      .value("-t,--text", "TEXT", "This text is an input; repeatable",
             [&job](const std::string& word) { job.operands.push_back({word, true}); })
      .value("--glob", "PATTERN", "In directories, only such names; repeatable",
             [&job](const std::string& glob) { job.selection.globs.push_back(glob); })
      .value("--exclude", "PATTERN", "In directories, no such names; repeatable",
             [&job](const std::string& glob) { job.selection.excluded.push_back(glob); })
      .flag("--hidden", "In directories, hidden entries too", job.selection.hidden)
      .flag("-f,--follow", "Follow files by name, as tail -F does", job.follow)
      .flag("--new", "With --follow, show only what comes from now on", job.only_new)
      .flag("--binary", "Decode input with NUL bytes too", job.text.binary)
      .flag("--exact", "Keep every byte: CRs, marks, NULs, packing", job.text.exact)
      .number("--max-line", "SIZE", "Refuse longer lines [256M]", job.text.max_line)
      .under("Output")
      .value("-o,--output", "FILE", "Write one file, whole or not at all",
             [&output](const std::string& path) {
               output.file = path == "-" ? std::nullopt : std::optional(path);
             })
      .text("-O,--out-dir", "DIR", "Write such a file for each input", output.folder)
      .flag("--skip-existing", "Resume an --out-dir batch; implies --sync", output.skip_existing)
      .flag("--sync", "Make each file durable as it is published", output.sync)
      .text("--check", "SUFFIX", "Only compare with answer files, such as .out", output.check)
      .flag("-H,--with-filename", "Put PATH: before each line",
            [&job] { job.results.layout = std::max(job.results.layout, Layout::with_filename); })
      .flag("--json", "Write JSON Lines", [&job] { job.results.layout = Layout::json; })
      .under("Diagnostics")
      .text("--rejects", "FILE", "Copy the lines of bad records here", output.rejects)
      .flag("--fail-fast", "Stop at the first bad record", job.results.fail_fast)
      .flag("-q,--quiet", "Hide progress and warnings", job.results.quiet)
      .flag("--stats", "End with counts, time and rate", arguments.stats);
  add_tuning_options(options, arguments);
}

void add_cipher_options(Options& options, Arguments& arguments,
                        const char* description = "One that 'untwist ciphers' lists") {
  options.operand("CIPHER", description, arguments.cipher.cipher);
  add_key_options(options, arguments.cipher.key);
}

void add_coding_options(Options& options, Arguments& arguments) {
  add_part_options(options, arguments.cipher.parts);
  add_job_options(options, arguments);
  options.under("Input").flag("--fragment", "Refuse options that need an input's earlier lines",
                              arguments.cipher.fragment);
}

void add_decode_options(Options& options, Arguments& arguments) {
  add_cipher_options(options, arguments);
  options.under("Documents")
      .flag("--strict", "Hold records to the statement's limits", arguments.cipher.strict)
      .flag("--concatenated", "Read documents back to back", arguments.cipher.concatenated);
  add_coding_options(options, arguments);
}

void add_encode_options(Options& options, Arguments& arguments) {
  RandomKeyOptions& random = arguments.cipher.random_keys;
  add_cipher_options(options, arguments);
  options.flag("--random-key", "Draw a key for each line, and write it too", random.wanted)
      .number("--seed", "N", "Chooses those keys [0]", random.seed, 0)
      .text("--key-length", "N[-M]", "Their length, if they are words [3-12]", random.key_length);
  add_coding_options(options, arguments);
}

void add_crack_options(Options& options, Arguments& arguments) {
  CrackOptions& search = arguments.crack;
  add_cipher_options(options, arguments, "auto, or one that 'untwist ciphers' lists");
  options.under("Search")
      .flag("--per-line", "Every line has a key of its own", search.per_line)
      .number("--top", "N", "List the best candidates instead", search.top)
      .text("--crib", "TEXT", "Keep only keys whose plaintext has this", search.crib)
      .number("--max-key-length", "N", "The longest word key to try [32]", search.max_key_length);
  add_part_options(options, arguments.cipher.parts);
  add_job_options(options, arguments);
}

Shape parse_shape(const std::string& word) {
  if (word == "long") return Shape::long_lines;
  if (word == "short") return Shape::short_lines;
  throw Failure("--shape takes long or short, not {}", excerpt(word));
}

void add_gen_options(Options& options, Arguments& arguments) {
  CorpusOptions& corpus = arguments.corpus;
  add_cipher_options(options, arguments);
  options.under("Corpus")
      .number("--size", "SIZE", "About this many bytes", corpus.size, 0)
      .number("--records", "N", "Exactly this many records", corpus.records, 0)
      .number("--seed", "N", "Chooses the text and the keys [0]", corpus.seed, 0)
      .value("--shape", "long|short", "The length of the lines [short]",
             [&corpus](const std::string& word) { corpus.shape = parse_shape(word); })
      .text("--answers", "FILE", "Write the plaintext here", arguments.answers);
}

void add_bench_options(Options& options, Arguments& arguments) {
  BenchOptions& timing = arguments.bench;
  options
      .operands("CIPHER", "The ciphers to measure [all]",
                [&timing](const std::string& word) { timing.ciphers.push_back(word); })
      .value("--input", "PATH", "Measure this file or directory; repeatable",
             [&timing](const std::string& path) { timing.inputs.push_back({path}); })
      .number("--size", "SIZE", "Bytes in each generated input [32M]", timing.size)
      .number("--runs", "N", "Timed runs of each [5]", timing.runs)
      .value("--shape", "long|short", "Only lines of this length",
             [&timing](const std::string& word) { timing.shape = parse_shape(word); })
      .flag("--json", "Write JSON", [&arguments] { arguments.job.results.layout = Layout::json; });
  add_key_options(options, arguments.cipher.key);
  add_part_options(options, arguments.cipher.parts);
  add_tuning_options(options, arguments);
}

struct Subcommand {
  const char* name;
  const char* description;
  const char* notes;
  void (*add_options)(Options&, Arguments&);
  Command run;
};

constexpr std::array<Subcommand, 6> kSubcommands{{
    {"decode", "Decode files or standard input", help::kDecode, add_decode_options, decode},
    {"encode", "Encode, as the inverse of decode", help::kEncode, add_encode_options, encode},
    {"crack", "Find the key, or the cipher too, and decode", help::kCrack, add_crack_options,
     crack},
    {"gen", "Write a corpus of English-like ciphertext", help::kGen, add_gen_options, gen},
    {"bench", "Measure throughput on this machine", help::kBench, add_bench_options, bench},
    {"ciphers", "List the ciphers and their keys", "", [](Options&, Arguments&) {}, list_ciphers},
}};

/// CLI11 hands over all the paths and then all the texts. This puts them back as they were given.
void restore_order(const CLI::App& command, std::vector<Operand>& operands) {
  auto path = operands.begin();
  auto text = std::ranges::find(operands, true, &Operand::is_text);
  std::vector<Operand> in_order;
  for (const CLI::Option* option : command.parse_order()) {
    if (option->check_name("PATH")) in_order.push_back(*path++);
    if (option->check_lname("text")) in_order.push_back(*text++);
  }
  operands = std::move(in_order);
}

std::string version_text() {
  std::string text = fmt::format("untwist {}\nSIMD targets:", kVersion);
  for (const Kernels* kernels : available_kernels()) text += fmt::format(" {}", kernels->name);
  return text + '\n';
}

CommandInfo describe(const CLI::App& command) {
  CommandInfo info{command.get_name(), command.get_description(), "", {}, command.get_footer()};
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_positional()) {
      info.operands +=
          option->get_required() ? " " + option->get_name() : " [" + option->get_name() + "...]";
    } else {
      const auto& letters = option->get_snames();
      info.options.push_back({letters.empty() ? "" : letters[0], option->get_lnames()[0],
                              option->get_option_text(), option->get_description()});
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
  throw Failure("--generate takes man, bash, zsh or fish, not {}", excerpt(kind));
}

/// The page of the command that was named. CLI11 2.5 and later would reflow the examples in a
/// footer.
std::string help_page(CLI::App& app) {
  CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands()[0];
  const std::string notes = command.get_footer();
  command.footer("");
  std::string page = app.help();
  page.resize(page.find_last_not_of('\n') + 1);
  return page + (notes.empty() ? "" : "\n\n") + notes + '\n';
}

class CommandLine {
 public:
  explicit CommandLine(std::string_view first_word) {
    app_.footer(help::kProgram)->require_subcommand(0, 1);
    app_.set_help_flag("-h,--help", "Show this help");
    app_.get_formatter()->column_width(34);
    Options(app_)
        .flag("-V,--version", "Show the version and this CPU's SIMD targets",
              [this] { reply_ = version_text(); })
        .value("--generate", "man|bash|zsh|fish", "Print the manual page or shell completions",
               [this](const std::string& kind) { reply_ = reference_text(kind, app_); });
    // To define them all would be a tenth of a short run's time.
    const auto* named = std::ranges::find(kSubcommands, first_word, &Subcommand::name);
    for (const Subcommand& subcommand : kSubcommands) {
      if (named == &subcommand || named == kSubcommands.end()) define(subcommand);
    }
  }

  int run(std::span<const char* const> words, Console& console) {
    std::vector<std::string> reversed =
        guarded(words, [this](const std::string& flag) { return takes_value(flag); });
    std::ranges::reverse(reversed);
    try {
      app_.parse(reversed);
    } catch (const CLI::CallForHelp&) {
      reply_ = help_page(app_);
    } catch (const CLI::ParseError& error) {
      const auto named = app_.get_subcommands();
      if (named.empty() && words[0][0] != '-')
        throw Failure("{} is no command; see 'untwist --help'", excerpt(words[0]));
      throw Failure("{}; see 'untwist {}--help'", error.what(),
                    named.empty() ? "" : named[0]->get_name() + ' ');
    }
    if (!reply_.empty()) {
      print(reply_);
      return 0;
    }
    if (command_ == nullptr) throw Failure("no command is given; see 'untwist --help'");
    restore_order(*app_.get_subcommands()[0], arguments_.job.operands);
    arguments_.job.threads = useful_threads(arguments_.threads);
    arguments_.cipher.parts.max_row = arguments_.job.text.max_line;
    return command_(arguments_, console);
  }

 private:
  bool takes_value(const std::string& flag) const {
    return std::ranges::any_of(app_.get_subcommands({}), [&](const CLI::App* command) {
      const CLI::Option* option = command->get_option_no_throw(flag);
      return option != nullptr && option->get_items_expected_min() > 0;
    });
  }

  void define(const Subcommand& subcommand) {
    CLI::App* added = app_.add_subcommand(subcommand.name, subcommand.description);
    added->footer(subcommand.notes)->callback([&] { command_ = subcommand.run; });
    Options options(*added);
    subcommand.add_options(options, arguments_);
  }

  CLI::App app_{"Streaming batch decoder for classical ciphers", "untwist"};
  Arguments arguments_;
  Command command_ = nullptr;
  std::string reply_;  ///< Printed instead of running a command.
};

}  // namespace

int run_command_line(std::span<const char* const> words, Console& console) {
  return CommandLine(words.empty() ? "" : words[0]).run(words, console);
}

}  // namespace untwist::cli
