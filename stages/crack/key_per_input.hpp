// `crack` as it usually is: a sample gives the key, and the whole input is decoded with it.
#pragma once

#include <memory>

#include "stages/crack/setting.hpp"

namespace untwist {

/// `executor` must outlive the decoder.
std::unique_ptr<Decoder> key_per_input(CrackSetting setting, const Executor& executor);

}  // namespace untwist
