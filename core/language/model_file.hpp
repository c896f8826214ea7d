// Reads and writes model files. docs/languages.md specifies the format, which users' files depend
// on.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/language/model.hpp"

namespace untwist {

/// No model file is larger.
inline constexpr std::size_t kLargestModelFile = 256 << 20;

/// Returns the contents of a model file. The tables have the layouts that `LanguageModel` takes.
std::string model_file(const Alphabet& letters, const WordTables& words, std::string_view tables);

/// Whether a file that begins with `start` could be a model file of any version.
bool could_be_model_file(std::string_view start);

/// `file` must outlive the model. Throws `Failure` unless the file is intact and has a known
/// version.
LanguageModel checked_model(std::string_view file, LanguageName name);

/// Like `checked_model`, but skips the checksum, so that no table is paged in before it is needed.
LanguageModel trusted_model(std::string_view file, LanguageName name);

}  // namespace untwist
