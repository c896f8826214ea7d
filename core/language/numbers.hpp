// Prices the numbers, hashes and tokens that logs and code have between their words.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace untwist {

/// A token that has no words, such as a hash or a session key.
struct Identifier {
  std::size_t size;
  double bits_each;  ///< The cost of each of its characters.
};

/// Returns the identifier at the start of `text`, if there is one.
std::optional<Identifier> identifier_at(std::string_view text);

/// Returns how many bits the number at the start of `text` saves, compared with random digits. It
/// saves a little if it is small or round, and much if it starts a valid date, time or IP address.
double number_saving(std::string_view text);

}  // namespace untwist
