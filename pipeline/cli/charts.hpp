// Draws the results of `analyze` as bar charts.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/analysis/survey.hpp"

namespace untwist::cli {

struct Canvas {
  std::size_t columns;
  bool utf8;

  /// Detects the width and the encoding from standard output and the environment.
  static Canvas of_terminal();
};

/// Every line fits the canvas, provided that the canvas has at least 30 columns.
std::string draw_survey(std::string_view name, const Histogram& histogram, const Survey& survey,
                        std::string_view next_command, const LanguageModel& model,
                        const Canvas& canvas);

}  // namespace untwist::cli
