#include "pipeline/cli/subcommands.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace untwist::cli {
namespace {

std::vector<std::string_view> names_of_ciphers(auto condition) {
  std::vector<std::string_view> names;
  for (const Cipher* cipher : all_ciphers()) {
    if (condition(*cipher)) names.push_back(cipher->name);
  }
  return names;
}

/// An option that only one cipher takes is shown with that cipher's name.
std::string help_for(const Parameter& option) {
  const auto takers = names_of_ciphers([&](const Cipher& each) { return each.takes(option); });
  if (takers.size() != 1) return std::string(option.help);
  return fmt::format("{}: {}{}", takers[0], to_lower(option.help[0]), option.help.substr(1));
}

/// A search has no default for a choice, but tries each.
std::string help_for_search(const Parameter& option) {
  if (&option == &parameter::key) {
    const auto takers = names_of_ciphers(
        [](const Cipher& each) { return each.search_remaining_options != nullptr; });
    return joined_list(takers, "and") + ": a known key, to find its options";
  }
  const std::string help = help_for(option);
  return option.value.find('|') == std::string_view::npos ? help : help.substr(0, help.find(" ["));
}

void add_key_option(Options& options, const Parameter& option, CipherOptions& cipher,
                    decltype(help_for) help = help_for) {
  const std::string names = option.short_name == '\0'
                                ? as_flag(option.name)
                                : fmt::format("-{},{}", option.short_name, as_flag(option.name));
  options.value(names.c_str(), std::string(option.value).c_str(), help(option).c_str(),
                [&cipher, &option](const std::string& word) {
                  cipher.key_of(cipher.step_count() - 1)[option] = word;
                });
}

void add_key_options(Options& options, CipherOptions& cipher, decltype(help_for) help = help_for) {
  options.under("Key");
  for (const Parameter* option : all_parameters()) add_key_option(options, *option, cipher, help);
}

void add_then_option(Options& options, CipherOptions& cipher) {
  options.under("Recipe").value(
      "--then", "CIPHER", "Add a step, with the key options after it",
      [&cipher](const std::string& name) { cipher.then.push_back({name}); });
}

void add_field_options(Options& options, FieldOptions& fields) {
  // If the last use won, as with other options, some ciphertext would silently stay undecoded.
  const auto append_to = [](std::optional<std::string>& list) {
    return [&list](const std::string& word) { list = list ? *list + ',' + word : word; };
  };
  options.under("Fields")
      .value("--field", "LIST", "These fields, as 3 or 2,5 or 4-", append_to(fields.field))
      .value("--csv-field", "LIST", "These cells of CSV, by name or number",
             append_to(fields.csv_field))
      .value("--json-field", "LIST", "These strings of JSON Lines, as msg,a.b,c[].d",
             append_to(fields.json_field))
      .value("--match", "REGEX", "Each match, or its groups; PCRE2 syntax",
             [&fields](const std::string& pattern) {
               if (fields.match) throw Failure("give one --match; | joins patterns");
               fields.match = pattern;
             })
      .text("-d,--delimiter", "CHAR", "Separates fields [blanks] or cells [guessed]",
            fields.delimiter)
      .number("--header", "N", "Copy each input's first N lines", fields.header, 0)
      .flag("--raw-cells", "Put no ' before a cell that looks like a formula", fields.raw_cells);
}

void add_tuning_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  options.under("Tuning")
      .number("-j,--threads", "N", "Workers, up to the usable CPUs [all]", arguments.threads)
      .number("--chunk-size", "SIZE", "Bytes in a unit of work [256K]", job.chunk_size)
      .value("--simd", "TARGET", "auto, or a target that --version lists",
             [&job](const std::string& name) { job.kernels = &find_kernels(name); });
}

void add_input_options(Options& options, JobOptions& job) {
  options
      .operands("PATH", "Files, directories and archives [standard input]",
                [&job](const std::string& word) { job.operands.push_back({word}); })
      .under("Input")
      .value("-t,--text", "TEXT", "This text is an input; repeatable",
             [&job](const std::string& word) { job.operands.push_back({word, true}); })
      .value("--glob", "PATTERN", "Read only such files and members; repeatable",
             [&job](const std::string& glob) { job.selection.globs.push_back(glob); })
      .value("--exclude", "PATTERN", "Skip such files and directories; repeatable",
             [&job](const std::string& glob) { job.selection.excluded.push_back(glob); })
      .flag("--hidden", "Read hidden files and directories too", job.selection.hidden);
}

/// `has_bad_records` is false for a command that never rejects a line or checks an answer.
void add_job_options(Options& options, Arguments& arguments, bool has_bad_records = true) {
  JobOptions& job = arguments.job;
  OutputOptions& output = job.output;
  add_input_options(options, job);
  options.under("Input")
      .flag("-f,--follow", "Follow files, as tail -F does, and directories", job.follow)
      .flag("--new", "With --follow, show only what comes from now on", job.only_new)
      .flag("--binary", "Decode input with NUL bytes too", job.text.binary)
      .flag("--exact", "Read the input's bytes as they are stored",
            [&arguments] {
              arguments.job.text.exact = true;
              arguments.cipher.exact = true;
            })
      .number("--max-line", "SIZE", "Limit on lines and decompression [256M]", job.text.max_line)
      .under("Output")
      .value("-o,--output", "FILE", "Write one file, atomically",
             [&output](const std::string& path) {
               output.file = path == "-" ? std::nullopt : std::optional(path);
             })
      .text("-O,--out-dir", "DIR", "Write one file for each input, atomically", output.directory)
      .flag("--skip-existing", "Resume an --out-dir batch; implies --sync", output.skip_existing)
      .flag("--sync", "Flush each output file to the disk", output.sync);
  if (has_bad_records)
    options.text("--check", "SUFFIX", "Only compare with answer files, such as .out", output.check);
  options
      .flag("-H,--with-filename", "Put PATH: before each line",
            [&job] { job.results.layout = std::max(job.results.layout, Layout::with_filename); })
      .flag("--json", "Write JSON Lines", [&job] { job.results.layout = Layout::json; })
      .under("Diagnostics");
  if (has_bad_records) {
    options.text("--rejects", "FILE", "Copy the lines of bad records here", output.rejects)
        .flag("--fail-fast", "Stop at the first bad record", job.results.fail_fast);
  }
  options.flag("-q,--quiet", "Hide progress and warnings", job.results.quiet)
      .flag("--stats", "End with counts, time and rate", arguments.stats);
  add_tuning_options(options, arguments);
}

void add_cipher_operand(Options& options, Arguments& arguments, const char* description,
                        bool is_required = true) {
  const auto set = [&arguments](const std::string& word) {
    arguments.cipher.cipher = word;
    arguments.operands_before_cipher = std::ssize(arguments.job.operands);
  };
  options.operand("CIPHER", description, set, is_required);
}

void add_cipher_options(Options& options, Arguments& arguments) {
  add_cipher_operand(options, arguments, "One that 'untwist ciphers' lists", false);
  add_key_options(options, arguments.cipher);
}

void add_manifest_option(Options& options, JobOptions& job) {
  options.under("Input").text("--manifest", "FILE", "Each input's recipe, in place of CIPHER",
                              job.manifest);
}

void add_coding_options(Options& options, Arguments& arguments) {
  add_then_option(options, arguments.cipher);
  add_field_options(options, arguments.cipher.fields);
  add_job_options(options, arguments);
  options.under("Input").flag("--fragment", "Refuse options that need an input's earlier lines",
                              [&arguments] {
                                arguments.job.text.fragment = true;
                                arguments.cipher.fragment = true;
                              });
}

void add_decode_options(Options& options, Arguments& arguments) {
  add_cipher_options(options, arguments);
  options.under("Contest input")
      .flag("--strict", "Enforce the contest's limits", arguments.cipher.strict)
      .flag("--concatenated", "Read several inputs that follow each other",
            arguments.cipher.concatenated);
  add_coding_options(options, arguments);
  add_manifest_option(options, arguments.job);
}

void add_encode_options(Options& options, Arguments& arguments) {
  RandomKeyOptions& random = arguments.cipher.random_keys;
  add_cipher_options(options, arguments);
  options.flag("--random-key", "Draw a key for each line, and write it too", random.wanted)
      .number("--seed", "N", "Seed for the random keys [0]", random.seed, 0)
      .text("--key-length", "N[-M]", "Length of random word keys [3-12]", random.key_length);
  add_coding_options(options, arguments);
  add_manifest_option(options, arguments.job);
}

void add_crack_options(Options& options, Arguments& arguments) {
  CrackOptions& search = arguments.crack;
  add_cipher_operand(options, arguments, "auto, a cipher, or several with commas between");
  add_key_options(options, arguments.cipher, help_for_search);
  options.under("Search")
      .flag("--per-line", "Every line has a key of its own", search.per_line)
      .number("--top", "N", "List the best candidates instead", search.top)
      .value("--crib", "TEXT", "Text that the plaintext has; may be repeated",
             [&search](const std::string& text) { search.cribs.push_back(text); })
      .text("--known", "P=y,Q=e", "What some letters or symbols stand for", search.known)
      .flag("--spaces", "Restore the gaps between words", search.restores_spaces)
      .value("--doubtful", "guess|keep", "How --per-line treats doubtful lines [guess]",
             [&search](const std::string& word) {
               if (word != "guess" && word != "keep")
                 throw Failure("--doubtful takes guess or keep, not {}", excerpt(word));
               search.keeps_doubtful = word == "keep";
             })
      .text("--key-length", "N[-M]", "The length of a word key, if you know it", search.key_length)
      .number("--max-key-length", "N", "The longest word key to try [32]", search.max_key_length)
      .number("--effort", "N", "Run the slow solvers N times as long [1]", search.effort);
  add_coding_options(options, arguments);
  options.under("Output").text("--report", "FILE", "Write each input's recipe, for --manifest",
                               arguments.job.output.report);
  options.hide("--then").hide("--pairs").hide("--key-field");
}

void add_scan_options(Options& options, Arguments& arguments) {
  options.under("Search")
      .value("--find", "WORD", "Only where this word occurs; repeatable",
             [&arguments](const std::string& word) { arguments.scan.words.push_back(word); })
      .flag("--replace", "Write the input with each find decoded", arguments.scan.replaces);
  add_job_options(options, arguments, false);
  options.under("Output").value(
      "--color", "auto|always|never", "When to use colour [auto]",
      [&arguments](const std::string& word) {
        if (word != "auto" && word != "always" && word != "never")
          throw Failure("--color takes auto, always or never, not {}", excerpt(word));
        arguments.color = word == "auto" ? std::nullopt : std::optional(word == "always");
      });
}

void add_analyze_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  add_input_options(options, job);
  options.under("Language");
  for (const Parameter* option : {&parameter::lang, &parameter::model})
    add_key_option(options, *option, arguments.cipher);
  options.under("Output").flag("--json", "Write a line of JSON for each input",
                               [&job] { job.results.layout = Layout::json; });
}

void add_train_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  add_input_options(options, job);
  options.under("Model")
      .text("-o,--output", "FILE", "Write the model to this file, atomically", job.output.file)
      .text("--alphabet", "CHARS", "The language's letters in order [a to z]",
            arguments.cipher.key[parameter::alphabet])
      .value("--word-list", "FILE", "More words that the model should know",
             [&arguments](const std::string& path) { arguments.word_lists.push_back({path}); })
      .number("--long-runs", "SIZE", "Space for 5- and 6-grams, and again for word pairs [4M]",
              arguments.long_runs, 0)
      .flag("-q,--quiet", "Hide progress and warnings", job.results.quiet);
}

Shape parse_shape(const std::string& word) {
  if (word == "long") return Shape::long_lines;
  if (word == "short") return Shape::short_lines;
  throw Failure("--shape takes long or short, not {}", excerpt(word));
}

void add_gen_options(Options& options, Arguments& arguments) {
  CorpusOptions& corpus = arguments.corpus;
  add_cipher_operand(options, arguments, "One that 'untwist ciphers' lists");
  add_key_options(options, arguments.cipher);
  options.under("Corpus")
      .number("--size", "SIZE", "About this many bytes", corpus.size, 0)
      .number("--records", "N", "Exactly this many records", corpus.records, 0)
      .number("--seed", "N", "Seed for the text and the keys [0]", corpus.seed, 0)
      .value("--shape", "long|short", "The length of the lines [short]",
             [&corpus](const std::string& word) { corpus.shape = parse_shape(word); })
      .text("--answers", "FILE", "Write the plaintext here", arguments.answers)
      .hide("--unit")
      .hide("--key-field");
}

void add_bench_options(Options& options, Arguments& arguments) {
  BenchOptions& timing = arguments.bench;
  options
      .operands("CIPHER", "The ciphers to measure [all]",
                [&timing](const std::string& word) { timing.ciphers.push_back(word); })
      .value("--input", "PATH", "Measure this file or directory; repeatable",
             [&timing](const std::string& path) { timing.inputs.push_back({path}); })
      .number("--size", "SIZE", "Size of each input [32M; 8M for many ciphers]", timing.size)
      .number("--runs", "N", "Timed runs of each benchmark [5]", timing.runs)
      .value("--shape", "long|short", "Only lines of this length",
             [&timing](const std::string& word) { timing.shape = parse_shape(word); })
      .flag("--json", "Write JSON", [&arguments] { arguments.job.results.layout = Layout::json; });
  add_key_options(options, arguments.cipher);
  add_then_option(options, arguments.cipher);
  add_field_options(options, arguments.cipher.fields);
  add_tuning_options(options, arguments);
}

constexpr std::array<Subcommand, 9> kSubcommands{{
    {"decode", "Decode files or standard input", help::kDecode, add_decode_options, decode, true},
    {"encode", "Encode, as the inverse of decode", help::kEncode, add_encode_options, encode, true},
    {"crack", "Find the key, or the cipher too, and decode", help::kCrack, add_crack_options,
     crack},
    {"scan", "Find encoded text within other text", help::kScan, add_scan_options, scan},
    {"analyze", "Chart a text and name its likely kind of cipher", help::kAnalyze,
     add_analyze_options, analyze},
    {"train", "Make a model of a language, for crack", help::kTrain, add_train_options, train},
    {"gen", "Write a corpus of English-like ciphertext", help::kGen, add_gen_options, gen, true},
    {"bench", "Measure throughput on this machine", help::kBench, add_bench_options, bench},
    {"ciphers", "List the ciphers and their keys", help::kCiphers, [](Options&, Arguments&) {},
     list_ciphers},
}};

}  // namespace

std::span<const Subcommand> subcommands() { return kSubcommands; }

}  // namespace untwist::cli
