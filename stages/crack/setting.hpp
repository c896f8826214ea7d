// How one input is to be read and answered, whatever its key.
#pragma once

#include <memory>
#include <utility>

#include "core/crack/cracker.hpp"
#include "stages/crack/candidates.hpp"
#include "stages/decode/choose.hpp"

namespace untwist {

struct CrackSetting {
  std::shared_ptr<const Cracker> cracker;
  FieldOptions fields;
  std::shared_ptr<const FieldSelector> field_selector;  ///< Null for whole lines.
  bool listing;  ///< Candidates are shown in place of the plaintext.
  const Kernels* kernels;

  RecordDecoder::Settings under(const Candidate& candidate, bool is_checked = false) const {
    auto key = candidate.layers.empty() ? candidate.key
                                        : std::make_shared<const Key>(chained(candidate.steps()));
    RecordDecoder::Settings settings = under_one_key(*candidate.cipher, std::move(key),
                                                     field_selector, fields.max_record, *kernels);
    settings.label = label_of(candidate);
    settings.is_checked = is_checked;
    return settings;
  }
};

}  // namespace untwist
