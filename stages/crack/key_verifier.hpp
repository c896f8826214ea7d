// Reports when another key scores better on a later sample than the key that is in use.
#pragma once

#include <memory>
#include <stop_token>

#include "core/crack/cracker.hpp"
#include "stages/crack/key_change_detector.hpp"

namespace untwist {

/// Returns a verifier for one input. `in_use` is the candidate found from its initial sample.
std::shared_ptr<KeyVerifier> key_verifier(std::shared_ptr<const Cracker> cracker,
                                          const Candidate& in_use, const std::stop_token& stop);

}  // namespace untwist
