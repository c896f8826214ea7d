// Document form: the input that a contest's statement defines, with the keys inside.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/kernels/kernels.hpp"
#include "stages/text/decoder.hpp"

namespace untwist {

struct DocumentOptions {
  const Kernels* kernels = &plain_kernels;
  std::optional<std::string> inverted{};
  bool strict = false;        ///< Holds records to the statement's alphabet and sizes.
  bool concatenated = false;  ///< Another document may follow the end of one.
};

std::unique_ptr<Decoder> twist_document(const DocumentOptions& options);
std::unique_ptr<Decoder> jayviru_document(const DocumentOptions& options);
std::unique_ptr<Decoder> affine53_document(const DocumentOptions& options);

}  // namespace untwist
