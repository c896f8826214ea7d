// The last two steps for records with parts: maps the messages, and writes each record with the
// results in their place.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "stages/text/parts/picker.hpp"
#include "stages/text/results.hpp"
#include "stages/text/watch.hpp"

namespace untwist {

/// It belongs to one decoder.
class Splicer {
 public:
  /// With `trims`, the blanks around a part are copied, and the cipher does not see them.
  Splicer(bool trims, const Kernels& kernels) : trims_(trims), kernels_(&kernels) {}

  /// `batch` needs a key only if it has messages.
  void write(Batch& batch, const Label& label, Carry& carry, Watch& watch, Results& results);

 private:
  void map(Batch& batch, Carry& carry);
  void map_one(Message& message, const Transform& transform, bool ascii, Carry& carry);
  /// Appends record `i` as it is to be, unless it turns out bad. Then it is rejected.
  bool rewrite(Batch& batch, std::size_t i, Buffer& out, Results& results);

  bool trims_;
  const Kernels* kernels_;
  Buffer mapped_;               ///< The batch's results, each with an LF after it.
  const char* next_ = nullptr;  ///< The first of them that is yet to be written.
};

}  // namespace untwist
