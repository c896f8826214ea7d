// The last step: writes results in the layout that the user chose.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/buffer.hpp"

namespace untwist {

enum class Layout : std::uint8_t { plain, with_filename, json };

/// What JSON output says of a record's key.
struct Label {
  std::string key;
  std::string_view cipher{};  ///< Only for a key that was searched for, as are the next two.
  std::string options{};      ///< The key options besides `--key`, as they would be typed.
  double confidence = 0;
};

/// One serves all the chunks of an input.
class Formatter {
 public:
  /// `file` must outlive it.
  Formatter(Layout layout, std::string_view file);

  Layout layout() const { return layout_; }
  std::string_view file() const { return file_; }

  void write(std::string_view result, std::uint64_t line, const Label& label, Buffer& out) const;
  /// Keeps a bad record's place.
  void write_bad(std::uint64_t line, std::string_view cause, Buffer& out) const;

 private:
  void write_text(std::string_view text, Buffer& out) const;
  void open_object(std::uint64_t line, Buffer& out) const;

  Layout layout_;
  std::string_view file_;
  std::string prefix_;  ///< What every line starts with.
};

}  // namespace untwist
