// What the library's scans of strings and of files share.
#pragma once

#include <functional>

#include "stages/scan/scanning.hpp"
#include "untwist/untwist.hpp"

namespace untwist::api {

/// Returns the decoders that pass each find to `on_find`. If that is empty, they replace the finds.
/// Throws `Failure` if `options` has one that `scan` does not take.
DecoderFactory scan_decoders(const Options& options, std::function<void(Find)> on_find);

}  // namespace untwist::api
