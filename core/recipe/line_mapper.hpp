// Sends a text that is at hand through transforms, outside any pipeline.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/unit.hpp"

namespace untwist {

/// It readies the text once, so trying many keys on it costs only their own work.
class LineMapper {
 public:
  /// The lines of `text` are separated by LF.
  explicit LineMapper(std::string_view text, const Kernels& kernels = best_kernels(),
                      Unit unit = Unit::line);

  /// The results, laid out as the text is, until the next call. A bad message is filled with `#`.
  std::string_view map(const Transform& transform, CipherState& state);
  std::string_view map(const Transform& transform) {
    CipherState start;
    return map(transform, start);
  }

  /// Whether the last call met no bad message.
  bool was_good() const { return good_; }
  /// How many bytes its bad messages had.
  std::size_t bad_size() const;

 private:
  void fill_bad_lines();

  const Kernels* kernels_;
  Buffer text_;
  std::vector<Message> lines_;
  Buffer results_;
  bool good_ = true;
};

/// The same for one key. Gives nothing if a line is bad.
std::optional<std::string> map_lines(const Transform& transform, std::string_view text,
                                     const Kernels& kernels = best_kernels());

}  // namespace untwist
