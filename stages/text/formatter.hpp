// The last step: writes results in the layout that the user chose.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/buffer.hpp"

namespace untwist {

enum class Layout : std::uint8_t { plain, with_filename, json };

/// What JSON output says of a record's key.
struct Label {
  std::string_view key;
  std::string_view cipher{};  ///< Only for a key that was searched for, as are the next two.
  std::string options{};      ///< The key options besides `--key`, as they would be typed.
  double confidence = 0;
};

/// These two append the members of a JSON object that stand between its line and its text.
void append_label(Buffer& out, const Label& label);
void append_error(Buffer& out, std::string_view cause);

/// What one line of output says.
struct OutputLine {
  std::uint64_t number;                  ///< Of its record in the input.
  std::string_view members;              ///< From one of those two, or empty if it is not JSON.
  std::optional<std::string_view> text;  ///< A bad record has none.
};

/// One serves all the chunks of an input.
class Formatter {
 public:
  Formatter(Layout layout, std::string_view file);

  Layout layout() const { return layout_; }

  void write(const OutputLine& line, Buffer& out) const;

 private:
  Layout layout_;
  std::string prefix_;  ///< What every line starts with.
};

}  // namespace untwist
