// Prices the numbers, hashes and tokens that logs and code have between their words.
#pragma once

#include <optional>
#include <string_view>

namespace untwist {

/// Returns the cost in bits of each character of `run` if that is a hash or a random token. `run`
/// must consist of letters and digits.
std::optional<double> identifier_bits_each(std::string_view run);

/// Returns how many bits the number at the start of `text` saves, compared with random digits. It
/// saves a little if it is small or round, and much if it starts a valid date, time or IP address.
double number_saving(std::string_view text);

}  // namespace untwist
