// Tells if another key reads better at a spot than the one that the sample gave.
#pragma once

#include <memory>
#include <stop_token>

#include "core/crack/cracker.hpp"
#include "stages/crack/key_change_detector.hpp"

namespace untwist {

/// For one input, whose sample gave `in_use`.
std::shared_ptr<KeyVerifier> key_verifier(std::shared_ptr<const Cracker> cracker,
                                          const Candidate& in_use, const std::stop_token& stop);

}  // namespace untwist
