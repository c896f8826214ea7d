#include "core/line_mapper.hpp"

#include <array>

#include "core/ciphers/twist.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {

std::string LineMapper::operator()(std::string_view line) {
  if (std::holds_alternative<Twist>(key_.shape)) line = trim(line);
  std::string padded(line.size() + 1 + kPadding, '\n');
  const std::string_view text(padded.data(), line.copy(padded.data(), line.size()));
  std::string out(padded.size(), '\0');

  if (const auto* substitution = std::get_if<Substitution>(&key_.shape)) {
    kernels_->substitute(*substitution, text, out.data());
  } else if (const auto* periodic = std::get_if<Periodic>(&key_.shape)) {
    const std::array with_end{text.data(), text.data() + text.size() + 1};
    const std::size_t after = kernels_->rotate(*periodic, with_end, position_, false, out.data());
    if (periodic->restart == Restart::file) position_ = after;
  } else {
    const Twist& key = std::get<Twist>(key_.shape);
    if (!kernels_->apply(key, text, out.data()))
      throw Failure("{}", twist::why_bad(key.multiplier, text));
  }
  out.resize(line.size());
  return out;
}

std::string LineMapper::lines(std::string_view text) {
  std::string result;
  for (const std::string_view line : split_lines(text)) result += (*this)(line) + '\n';
  if (!text.empty() && !text.ends_with('\n')) result.pop_back();
  return result;
}

}  // namespace untwist
