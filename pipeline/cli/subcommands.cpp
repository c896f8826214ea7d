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

/// Leaves out the default of an option that has a list of values, because `crack` tries them all.
std::string help_for_search(const Parameter& option) {
  if (&option == &parameter::key) {
    const auto takers = names_of_ciphers(
        [](const Cipher& each) { return each.search_remaining_options != nullptr; });
    return joined_list(takers, "and") + ": a known key; finds its other options";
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
      "--then", "CIPHER", "Chain another cipher; its key options follow",
      [&cipher](const std::string& name) { cipher.then.push_back({name}); });
}

void add_field_options(Options& options, FieldOptions& fields) {
  // If the last use won, as with other options, some ciphertext would silently stay undecoded.
  const auto append_to = [](std::optional<std::string>& list) {
    return [&list](const std::string& word) { list = list ? *list + ',' + word : word; };
  };
  options.under("Fields")
      .value("--field", "LIST", "Select fields by number, as in 3 or 2,5 or 4-",
             append_to(fields.field))
      .value("--csv-field", "LIST", "Select CSV columns by name or number",
             append_to(fields.csv_field))
      .value("--json-field", "LIST", "Select JSON Lines strings, such as a.b,c[].d",
             append_to(fields.json_field))
      .value("--match", "REGEX", "Select PCRE2 matches, or their capture groups",
             [&fields](const std::string& pattern) {
               if (fields.match)
                 throw Failure("--match can be given only once; join the patterns with |");
               fields.match = pattern;
             })
      .text("-d,--delimiter", "CHAR", "Field separator [blanks; for CSV, detected]",
            fields.delimiter)
      .number("--header", "N", "Copy each input's first N lines unchanged", fields.header, 0)
      .flag("--raw-cells", "Do not prefix formula-like CSV cells with '", fields.raw_cells);
}

void add_tuning_options(Options& options, Arguments& arguments) {
  JobOptions& job = arguments.job;
  options.under("Tuning")
      .number("-j,--threads", "N", "Worker threads, at most one per CPU [all CPUs]",
              arguments.threads)
      .number("--chunk-size", "SIZE", "Input bytes given to a thread at a time [256K]",
              job.chunk_size)
      .value("--simd", "TARGET", "Instruction set, as listed by --version [auto]",
             [&job](const std::string& name) { job.kernels = &find_kernels(name); });
}

void add_input_options(Options& options, JobOptions& job) {
  options
      .operands("PATH", "Files, directories and archives [stdin]",
                [&job](const std::string& word) { job.operands.push_back({word}); })
      .under("Input")
      .value("-t,--text", "TEXT", "Use TEXT itself as an input; repeatable",
             [&job](const std::string& word) { job.operands.push_back({word, true}); })
      .value("--glob", "PATTERN", "Read only matching file names; repeatable",
             [&job](const std::string& glob) { job.selection.globs.push_back(glob); })
      .value("--exclude", "PATTERN", "Skip matching files or directories; repeatable",
             [&job](const std::string& glob) { job.selection.excluded.push_back(glob); })
      .flag("--hidden", "Read hidden files and directories too", job.selection.hidden);
}

/// `has_bad_records` is false for a command that never rejects a line or checks an answer.
void add_job_options(Options& options, Arguments& arguments, bool has_bad_records = true) {
  JobOptions& job = arguments.job;
  OutputOptions& output = job.output;
  add_input_options(options, job);
  options.under("Input")
      .flag("-f,--follow", "Follow files and directories, like tail -F", job.follow)
      .flag("--new", "With --follow, show only newly added lines", job.only_new)
      .flag("--binary", "Accept input that contains NUL bytes", job.text.binary)
      .flag("--exact", "Read raw bytes: no decompression or conversion", job.text.exact)
      .number("--max-line", "SIZE", "Longest line or decompressed message [256M]",
              job.text.max_line)
      .under("Output")
      .value("-o,--output", "FILE", "Write all output to FILE, atomically",
             [&output](const std::string& path) {
               output.file = path == "-" ? std::nullopt : std::optional(path);
             })
      .text("-O,--out-dir", "DIR", "Write a file per input in DIR, atomically", output.directory)
      .flag("--skip-existing", "Resume an --out-dir run; implies --sync", output.skip_existing)
      .flag("--sync", "Flush each output file to the disk", output.sync);
  if (has_bad_records)
    options.text("--check", "SUFFIX", "Compare output with answer files, such as .out",
                 output.check);
  options
      .flag("-H,--with-filename", "Put PATH: before each line",
            [&job] { job.results.layout = std::max(job.results.layout, Layout::with_filename); })
      .flag("--json", "Write JSON Lines", [&job] { job.results.layout = Layout::json; })
      .under("Diagnostics");
  if (has_bad_records) {
    options.text("--rejects", "FILE", "Copy the input lines of bad records to FILE", output.rejects)
        .flag("--fail-fast", "Stop at the first bad record", job.results.fail_fast);
  }
  options.flag("-q,--quiet", "Hide progress and warnings", job.results.quiet)
      .flag("--stats", "Print counts, time and throughput at the end", arguments.stats);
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
  add_cipher_operand(options, arguments, "A cipher name from 'untwist ciphers'", false);
  add_key_options(options, arguments.cipher);
}

void add_manifest_option(Options& options, JobOptions& job) {
  options.under("Input").text("--manifest", "FILE", "Read each input's cipher and key from FILE",
                              job.manifest);
}

void add_coding_options(Options& options, Arguments& arguments) {
  add_then_option(options, arguments.cipher);
  add_field_options(options, arguments.cipher.fields);
  add_job_options(options, arguments);
  options.under("Input").flag("--fragment", "The input is a piece split from a larger text",
                              arguments.job.text.fragment);
}

void add_decode_options(Options& options, Arguments& arguments) {
  add_cipher_options(options, arguments);
  options.under("Contest input")
      .flag("--strict", "Enforce the contest's size and alphabet limits", arguments.cipher.strict)
      .flag("--concatenated", "Accept several contest inputs in one file",
            arguments.cipher.concatenated);
  add_coding_options(options, arguments);
  add_manifest_option(options, arguments.job);
}

void add_encode_options(Options& options, Arguments& arguments) {
  RandomKeyOptions& random = arguments.cipher.random_keys;
  add_cipher_options(options, arguments);
  options.flag("--random-key", "Use a random key for each line, and print it", random.wanted)
      .number("--seed", "N", "Seed for the random keys [0]", random.seed, 0)
      .text("--key-length", "N[-M]", "Length of random keys that are words [3-12]",
            random.key_length);
  add_coding_options(options, arguments);
  add_manifest_option(options, arguments.job);
}

void add_crack_options(Options& options, Arguments& arguments) {
  CrackOptions& search = arguments.crack;
  add_cipher_operand(options, arguments, "auto, a cipher name, or a comma-separated list");
  add_key_options(options, arguments.cipher, help_for_search);
  options.under("Search")
      .flag("--per-line", "Find a separate key for each line", search.per_line)
      .number("--top", "N", "List the N best candidates instead of decoding", search.top)
      .value("--crib", "TEXT", "Text known to be in the plaintext; repeatable",
             [&search](const std::string& text) { search.cribs.push_back(text); })
      .text("--known", "P=y,Q=e", "Known substitutions, as CIPHERTEXT=plaintext", search.known)
      .flag("--spaces", "Restore missing spaces between words", search.restores_spaces)
      .value("--doubtful", "guess|keep", "Guess at doubtful lines, or copy them [guess]",
             [&search](const std::string& word) {
               if (word != "guess" && word != "keep")
                 throw Failure("--doubtful takes guess or keep, not {}", excerpt(word));
               search.keeps_doubtful = word == "keep";
             })
      .text("--key-length", "N[-M]", "The key's length or range of lengths, if known",
            search.key_length)
      .number("--max-key-length", "N", "The longest key to try [32]", search.max_key_length)
      .number("--effort", "N", "Run stochastic searches N times as long [1]", search.effort);
  add_coding_options(options, arguments);
  options.under("Output").text("--report", "FILE", "Save the keys found, for decode --manifest",
                               arguments.job.output.report);
  options.hide("--then").hide("--pairs").hide("--key-field");
}

void add_scan_options(Options& options, Arguments& arguments) {
  options.under("Search")
      .value("--find", "WORD", "Report only text with this word; repeatable",
             [&arguments](const std::string& word) { arguments.scan.words.push_back(word); })
      .flag("--replace", "Print the input with encoded text decoded", arguments.scan.replaces);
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
      .value("--word-list", "FILE", "Add the words in FILE, one per line",
             [&arguments](const std::string& path) { arguments.word_lists.push_back({path}); })
      .number("--long-runs", "SIZE", "Size limit of each long n-gram table [4M]",
              arguments.long_gram_bytes, 0)
      .flag("-q,--quiet", "Hide progress and warnings", job.results.quiet);
}

Shape parse_shape(const std::string& word) {
  if (word == "long") return Shape::long_lines;
  if (word == "short") return Shape::short_lines;
  throw Failure("--shape takes long or short, not {}", excerpt(word));
}

void add_gen_options(Options& options, Arguments& arguments) {
  CorpusOptions& corpus = arguments.corpus;
  add_cipher_operand(options, arguments, "A cipher name from 'untwist ciphers'");
  add_key_options(options, arguments.cipher);
  options.under("Corpus")
      .number("--size", "SIZE", "Write about this many bytes", corpus.size, 0)
      .number("--records", "N", "Write exactly this many records", corpus.records, 0)
      .number("--seed", "N", "Seed for the text and the keys [0]", corpus.seed, 0)
      .value("--shape", "long|short", "The length of the lines [short]",
             [&corpus](const std::string& word) { corpus.shape = parse_shape(word); })
      .text("--answers", "FILE", "Write the plaintext to FILE", arguments.answers)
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
      .value("--shape", "long|short", "Measure only long or only short lines",
             [&timing](const std::string& word) { timing.shape = parse_shape(word); })
      .flag("--json", "Write JSON", [&arguments] { arguments.job.results.layout = Layout::json; });
  add_key_options(options, arguments.cipher);
  add_then_option(options, arguments.cipher);
  add_field_options(options, arguments.cipher.fields);
  add_tuning_options(options, arguments);
}

constexpr auto kSubcommands = std::to_array<Subcommand>({
    {"decode", "Decode files or standard input", help::kDecode, add_decode_options, decode, true},
    {"encode", "Encode, as the inverse of decode", help::kEncode, add_encode_options, encode, true},
    {"crack", "Find an unknown key or cipher, and decode", help::kCrack, add_crack_options, crack},
    {"scan", "Find encoded text within other text", help::kScan, add_scan_options, scan},
    {"analyze", "Chart letter statistics; guess the cipher type", help::kAnalyze,
     add_analyze_options, analyze},
    {"train", "Build a language model for crack", help::kTrain, add_train_options, train},
    {"gen", "Generate ciphertext of English-like text", help::kGen, add_gen_options, gen, true},
    {"bench", "Measure throughput on this machine", help::kBench, add_bench_options, bench},
    {"ciphers", "List the ciphers and their keys", help::kCiphers, [](Options&, Arguments&) {},
     list_ciphers},
});

}  // namespace

std::span<const Subcommand> subcommands() { return kSubcommands; }

}  // namespace untwist::cli
