// The default mode of `crack`, which finds the key from a sample and decodes the whole input with
// it.
#pragma once

#include <memory>

#include "stages/crack/setting.hpp"

namespace untwist {

/// `executor` must outlive the decoder.
std::unique_ptr<Decoder> key_per_input(CrackSetting setting, const Executor& executor);

}  // namespace untwist
