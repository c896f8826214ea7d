#include "core/crack/title.hpp"

namespace untwist {

Title title_of(const Puzzle& puzzle) {
  constexpr double kLeastLostBits = 10;
  const std::string_view text = puzzle.sample;
  const auto& words = puzzle.as_it_stands().words;
  std::size_t size = 0;
  double saved = 0;
  double most = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    saved += words[i].saved;
    const std::size_t end = text.find('\n', words[i].end);
    if (end == std::string_view::npos || saved <= most) continue;
    if (i + 1 < words.size() && words[i + 1].begin < end) continue;
    most = saved;
    size = end + 1;
  }
  if (size == 0) return {};
  const std::size_t body = text.find_first_not_of(" \t\r\n", size);
  if (body == std::string_view::npos) return {};
  size = text.rfind('\n', body) + 1;
  // Some ciphers produce output that contains no words at all.
  const bool has_words = saved != most;
  if (has_words && saved >= most - kLeastLostBits) return {};
  return {text.substr(0, size), most > 15 + 0.6 * static_cast<double>(size)};
}

}  // namespace untwist
