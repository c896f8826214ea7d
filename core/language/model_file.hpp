// A model as it is stored. docs/languages.md has the format, which users' files depend on.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/language/model.hpp"

namespace untwist {

/// No model file is larger.
inline constexpr std::size_t kLargestModelFile = 256 << 20;

/// `tables` are as a `LanguageModel` takes them.
std::string model_file(const Alphabet& letters, std::string_view tables);

/// Whether a file that starts so could be a model of any version.
bool could_be_model_file(std::string_view start);

/// `file` must outlive the model. Throws `Failure` unless it is whole, and of a known version.
LanguageModel checked_model(std::string_view file, LanguageName name);

/// The same without the checksum, so that no table is touched before it is needed.
LanguageModel trusted_model(std::string_view file, LanguageName name);

}  // namespace untwist
