// The simplest way to write a transform: as a function of one message.
#pragma once

#include <string_view>

#include "core/transform.hpp"

namespace untwist {

class EachMessage : public Transform {
 public:
  bool apply(const Messages& messages, Carry& /*carry*/, Buffer& out) const final {
    bool all_good = true;
    for (Message& message : messages.list) {
      const std::size_t start = out.size();
      const bool good = map(message.text, out);
      if (messages.are_lines && out.view().substr(start).ends_with('\n'))
        out.resize(out.size() - 1);
      message.result_size = good ? out.size() - start : Message::kBad;
      if (!good) out.resize(start);
      out.append("\n");
      all_good &= good;
    }
    return all_good;
  }

 private:
  /// Appends the result. Returns false for a bad message, and what it appended is then dropped.
  virtual bool map(std::string_view text, Buffer& out) const = 0;
};

}  // namespace untwist
