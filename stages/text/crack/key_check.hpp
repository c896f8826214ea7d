// Tells if another key reads better at a spot than the one that the sample gave.
#pragma once

#include <memory>
#include <stop_token>
#include <string_view>

#include "core/search/cracker.hpp"
#include "stages/text/spotter.hpp"

namespace untwist {

/// For one input, whose sample came out as `plaintext`.
std::shared_ptr<SpotCheck> key_check(std::shared_ptr<const Cracker> cracker,
                                     std::string_view plaintext, const std::stop_token& stop);

}  // namespace untwist
