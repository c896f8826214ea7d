// Puts the result of `crack` into words, as the command that gives the same output.
#pragma once

#include <string>

#include "pipeline/job/inputs.hpp"
#include "stages/format/crack_result.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

/// `input` was read with `options`. The command can be pasted into bash or zsh.
std::string decode_command(const CrackResult& result, const Input& input,
                           const TextOptions& options);

}  // namespace untwist
