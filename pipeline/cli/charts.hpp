// What `analyze` finds in a text, drawn as bars.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/language/survey.hpp"

namespace untwist::cli {

struct Canvas {
  std::size_t columns;
  bool utf8;

  /// As standard output and the environment have it.
  static Canvas of_terminal();
};

/// No line is wider than a canvas of 30 columns or more.
std::string draw_survey(std::string_view name, const Histogram& histogram, const Survey& survey,
                        const LanguageModel& model, const Canvas& canvas);

}  // namespace untwist::cli
