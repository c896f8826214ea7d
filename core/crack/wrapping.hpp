// Whether a text's line ends were put there only to keep its lines short.
#pragma once

#include <string_view>

namespace untwist {

bool is_wrapped(std::string_view text);

/// Whether its lines end where the next line's first word would not have fitted, and not where its
/// last word would not. Then it was not wrapped first and reversed line by line.
bool is_wrapped_forwards(std::string_view text);

}  // namespace untwist
