#include "pipeline/job/manifest.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"
#include "stages/decode/choose.hpp"
#include "stages/decode/copying_decoder.hpp"
#include "stages/decode/string_runner.hpp"
#include "stages/manifest/rows.hpp"

namespace untwist {
namespace {

/// Returns the form in which paths are compared. A manifest from Windows may have backslashes.
std::string comparable(std::string_view path) {
  if (path == "-") return std::string(kStandardInput);
  const std::string slashed = replaced(name_in_manifest(path), "\\", "/");
  return (slashed.starts_with('/') ? "/" : "") + normal_member_path(slashed);
}

DecoderFactory decoders_for(const ManifestRow& row, const JobOptions& job) {
  if (row.options.cipher.empty()) {
    DecoderFactory decoders = copying();
    if (row.options.fields.selects_fields()) decoders.line_form = LineForm::verbatim;
    return decoders;
  }
  DecoderFactory decoders = choose_decoder(row.options, *job.kernels);
  if (decoders.recipe) check_recipe(*decoders.recipe, job);
  return decoders;
}

}  // namespace

std::string read_manifest_text(const std::string& path) {
  const Stop never;
  TextSource source(std::make_unique<FileSource>(open_for_reading(path), never));
  source.convert({.binary = true});
  if (is_archive(*source.text))
    throw Failure("this is an archive or a workbook; save it as CSV or JSON Lines");
  const Executor alone;
  StringRunner lines({}, alone);
  lines.start(copying());
  for (std::array<char, 64 << 10> block; const std::size_t size = source.text->read(block);) {
    const std::string_view piece(block.data(), size);
    if (piece.find('\0') != std::string_view::npos)
      throw Failure("this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8");
    lines.feed(piece);
  }
  lines.finish();
  return std::move(lines.outcome().text);
}

Manifest::Manifest(std::string path, const CipherOptions& options, const JobOptions& job)
    : path_(std::move(path)), job_(&job) {
  ManifestRows parsed{.defaults = {.options = options, .text = job.text}};
  try {
    parsed.parse(read_manifest_text(path_ == "-" ? "/dev/stdin" : path_));
    for (ManifestRow& row : parsed.rows) {
      parsed.line = row.line;
      add(std::move(row));
    }
  } catch (const Failure& failure) {
    throw Failure("{}{}: {}", path_, parsed.line > 0 ? fmt::format(":{}", parsed.line) : "",
                  failure.what());
  }
  for (const auto& [name, line] : parsed.ignored)
    warnings_.push_back(
        {Severity::warning, line, excerpt(name) + " is not a known option, so it is ignored"});
}

void Manifest::add(ManifestRow row) {
  for (const KeyWarning& warning : decoding_of(row)->decoders.warnings) {
    warnings_.push_back(diagnostic_for(warning));
    warnings_.back().line = row.line;
  }
  std::string file = comparable(row.file);
  const auto earlier = entries_.find(file);
  if (earlier == entries_.end()) {
    entries_.emplace(std::move(file), Entry{std::move(row)});
  } else if (earlier->second.row.spelling != row.spelling) {
    throw Failure("line {} already gives another recipe for {}", earlier->second.row.line,
                  excerpt(row.file));
  }
}

const ManifestRow* Manifest::find(const Input& input) {
  const std::string_view name = input.name;
  const Input& outermost = input.outermost();
  std::vector forms{name, name.substr(input.relative_start)};
  // An archive that the user has named takes the place of a directory.
  if (input.archive && outermost.origin == Input::Origin::named)
    forms.push_back(name.substr(outermost.name.size() + 1));
  for (const std::string_view form : forms) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(comparable(form));
    if (found == entries_.end()) continue;
    Entry& entry = found->second;
    if (!entry.input.empty() && comparable(entry.input) != comparable(name)) {
      throw Failure(
          "{}:{}: this row matches both {} and {}; give each its own row with its full path", path_,
          entry.row.line, entry.input, name);
    }
    entry.input = name;
    return &entry.row;
  }
  return input.archive ? find(*input.archive) : nullptr;
}

std::shared_ptr<const Decoding> Manifest::decoding_of(const ManifestRow& row) {
  const std::lock_guard lock(mutex_);
  if (!last_decoding_ || row.spelling != last_spelling_) {
    last_decoding_ = std::make_shared<const Decoding>(decoders_for(row, *job_), row.text);
    last_spelling_ = row.spelling;
  }
  return last_decoding_;
}

std::vector<InputDiagnostic> Manifest::unused_rows() const {
  const std::lock_guard lock(mutex_);
  std::vector<InputDiagnostic> errors;
  for (const auto& [file, entry] : entries_) {
    if (!entry.input.empty()) continue;
    errors.push_back({Severity::record_error, entry.row.line,
                      fmt::format("'{}' is not among the inputs", entry.row.file)});
  }
  std::ranges::sort(errors, {}, &InputDiagnostic::line);
  return errors;
}

}  // namespace untwist
