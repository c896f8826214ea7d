// Implements `crack --per-line`, which finds a separate key for each record.
#pragma once

#include <memory>

#include "stages/crack/setting.hpp"

namespace untwist {

struct LineSetting : CrackSetting {
  Key known;  ///< What all keys have in common, which is at most an alphabet.
  bool keeps_doubtful;
  bool reports_each_key;
  Executor executor;
};

std::unique_ptr<Decoder> key_per_line(LineSetting setting);

}  // namespace untwist
