// Formats the result of `crack` as the `decode` command that gives the same output.
#pragma once

#include <string>

#include "pipeline/job/inputs.hpp"
#include "stages/format/crack_result.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// `options` are those with which `input` was read. The command can be pasted into bash or zsh.
std::string decode_command(const CrackResult& result, const Input& input,
                           const TextOptions& options);

/// Returns the end of a command that reads `input`, with a space before it.
std::string as_operand(const Input& input);

}  // namespace untwist
