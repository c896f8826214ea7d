// Document form: the input that a contest's statement defines, with the keys inside.
#pragma once

#include <cstdint>
#include <memory>

#include "core/options.hpp"
#include "stages/text/framer.hpp"

namespace untwist {

struct DocumentOptions {
  KeyOptions key{};           ///< Those that the document leaves open.
  bool strict = false;        ///< Holds records to the statement's alphabet and sizes.
  bool concatenated = false;  ///< Another document may follow the end of one.
};

/// For the first text after the end of a document.
inline Note overrun_note(std::uint64_t line) {
  return {Severity::verdict, line,
          "text after the end of the document is not decoded; to read documents back to back, use "
          "--concatenated"};
}

std::unique_ptr<Framer> twist_document(const DocumentOptions& options);
std::unique_ptr<Framer> jayviru_document(const DocumentOptions& options);
std::unique_ptr<Framer> affine53_document(const DocumentOptions& options);

}  // namespace untwist
