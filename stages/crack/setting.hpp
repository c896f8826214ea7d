// The settings for cracking one input that do not depend on which key the search finds.
#pragma once

#include <memory>

#include "core/crack/cracker.hpp"
#include "stages/decode/record_decoder.hpp"
#include "stages/select/field_selector.hpp"

namespace untwist {

struct CrackSetting {
  std::shared_ptr<const Cracker> cracker;
  FieldOptions fields;
  std::shared_ptr<const FieldSelector> field_selector;  ///< Null for whole lines.
  bool listing;  ///< Whether to list the candidates instead of writing the plaintext.
  bool exact;
  const Kernels* kernels;
  bool restores_spaces = false;
  bool only_lines = false;  ///< See `SearchOptions::only_lines`.

  std::shared_ptr<CrackResult> result_of(const Solution& solution) const;
  /// Returns the settings that decode the input with the recipe of `solution`.
  RecordDecoder::Settings decoding(const Solution& solution) const;
  /// Returns the settings that copy records which have no field.
  RecordDecoder::Settings copying() const { return {kernels, field_selector}; }
};

}  // namespace untwist
