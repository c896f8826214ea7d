// Tells if another key reads better at a spot than the one that the sample gave.
#pragma once

#include <memory>
#include <stop_token>

#include "core/crack/cracker.hpp"
#include "stages/crack/spotter.hpp"

namespace untwist {

/// For one input, whose sample gave `in_use`.
std::shared_ptr<SpotCheck> key_check(std::shared_ptr<const Cracker> cracker,
                                     const Candidate& in_use, const std::stop_token& stop);

}  // namespace untwist
