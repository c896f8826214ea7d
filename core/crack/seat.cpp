#include "core/crack/seat.hpp"

#include <utility>

namespace untwist {

// A key includes its language only if the language determines the key's alphabet.
Seat::Seat(std::string_view names, SearchContext common, double bits)
    : names_(names), common_(std::move(common)), bits_(bits) {
  KeyOptions& known = common_.options.known;
  if (known[parameter::alphabet] || model().letters().is_latin()) {
    known.forget_language();
  } else if (known.language() == nullptr) {
    known[parameter::lang] = model().name().code;
  }
}

}  // namespace untwist
