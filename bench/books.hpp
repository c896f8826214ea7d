// Reads a directory of text files for the accuracy benchmark.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "pipeline/job/job.hpp"
#include "stages/decode/copying_decoder.hpp"

namespace untwist {

/// Returns the text of each file under `directory`, in name order, decompressed and without
/// Markdown headings.
inline std::vector<std::string> read_books(const std::string& directory) {
  const auto refuse = [](std::string_view input, const InputDiagnostic& diagnostic) {
    if (diagnostic.severity == Severity::fatal) throw Failure("{}: {}", input, diagnostic.text);
  };
  std::vector<std::string> books;
  for (const Input& input : list_inputs({Operand{directory}}, {})) {
    if (input.kind == Input::Kind::skipped) continue;
    const auto keep = [&book = books.emplace_back()](std::string_view lines) {
      for (const std::string_view line : split_lines(lines)) {
        if (!line.starts_with('#')) book.append(line).push_back('\n');
      }
    };
    Job({.input = input, .output = {.sink = std::make_shared<FunctionSink>(keep)}}, copying(),
        refuse)
        .run();
  }
  if (books.empty()) throw Failure("{}: there is no text here", directory);
  return books;
}

}  // namespace untwist
