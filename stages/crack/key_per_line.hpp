// `crack --per-line`: every record has a key of its own.
#pragma once

#include <memory>

#include "stages/crack/setting.hpp"

namespace untwist {

struct LineSetting : CrackSetting {
  Key known;  ///< What all keys share: at most an alphabet.
  bool keeps_doubtful;
  bool tells_each_key;
  Executor executor;
};

std::unique_ptr<Decoder> key_per_line(LineSetting setting);

}  // namespace untwist
