// The kernels as scalar loops, one byte at a time.

#include <algorithm>
#include <functional>
#include <utility>

#include "core/ciphers/twist.hpp"
#include "core/kernels/kernels.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

ScanSummary scan(std::string_view text, const char** starts) {
  ScanSummary summary;
  for (const char& c : text) {
    if (c == '\n' || c == '\r') starts[summary.line_ends++] = &c + 1;
    summary.has_cr |= c == '\r';
    summary.ascii &= static_cast<std::uint8_t>(c) < 0x80;
  }
  return summary;
}

std::optional<std::size_t> count_lines(std::string_view text) {
  const auto is_irregular = [](char c) { return c == '\r' || static_cast<std::uint8_t>(c) > 0x7F; };
  if (std::ranges::any_of(text, is_irregular)) return std::nullopt;
  return std::ranges::count(text, '\n');
}

void mark(char one, char other, std::string_view text, std::uint64_t* words) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i % 64 == 0) words[i / 64] = 0;
    if (text[i] == one || text[i] == other) words[i / 64] |= std::uint64_t{1} << i % 64;
  }
}

std::size_t span(const AsciiSet& set, std::string_view text) {
  return std::ranges::find_if_not(text, [&](char c) { return set.contains(c); }) - text.begin();
}

std::size_t count_runs(const AsciiSet& set, std::string_view text) {
  std::size_t runs = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    runs += set.contains(text[i]) && (i == 0 || !set.contains(text[i - 1])) ? 1 : 0;
  return runs;
}

std::string_view find_run(const AsciiSet& set, std::string_view text, std::size_t shortest) {
  while (!text.empty()) {
    const std::size_t size = span(set, text);
    if (size >= shortest) return text.substr(0, size);
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return text;
}

PairWindow find_unusual_pairs(const PairSet& usual, std::string_view text) {
  PairWindow worst;
  int before = 0;
  for (std::size_t at = 0; at + usual.distance < text.size();) {
    const std::size_t end = at + PairWindow::kSize / 2;
    int count = 0;
    for (; at < end && at + usual.distance < text.size(); ++at) {
      if (PairWindow::samples(at) && !usual.contains(text[at], text[at + usual.distance])) ++count;
    }
    count += std::exchange(before, count);
    if (count > worst.count) worst = {count, end};
  }
  return worst;
}

void substitute(std::span<const Substitution> keys, std::span<const Message> messages, char* out) {
  for (const Message& message : messages) {
    out = std::ranges::transform(message.text, out, std::cref(keys[message.key])).out;
    *out++ = kSeparator;
  }
}

void flip_page(const Page& page, std::string_view text, char* out) {
  for (std::size_t at = 0; at < text.size(); ++at)
    out[at] = static_cast<char>(out[at] ^ page.flip_at(text, at));
}

bool moves(const Periodic& key, char c) {
  return key.advance == Advance::all ? !is_continuation(c) : key.alphabet.number(c) >= 0;
}

std::size_t count_moves(const Periodic& key, std::string_view text) {
  return std::ranges::count_if(text, [&](char c) { return moves(key, c); });
}

char apply_step(const Alphabet& alphabet, int step, char c) {
  const int x = alphabet.number(c);
  if (x < 0) return c;
  const int mapped = step < 0 ? x + step : step - 1 - x;
  return alphabet.replace(c, mapped < 0 ? mapped + alphabet.size() : mapped);
}

std::size_t rotate(const Periodic& key, std::span<const Message> messages, std::size_t position,
                   bool /*ascii*/, char* out) {
  for (const Message& message : messages) {
    std::size_t at = position;
    for (const char c : message.text) {
      *out++ = apply_step(key.alphabet, key.steps[at], c);
      if (moves(key, c) && ++at == key.period) at = 0;
    }
    *out++ = kSeparator;
    if (key.restart == Restart::file) position = (at + key.moves_between_messages()) % key.period;
  }
  return position;
}

void permute(const std::uint8_t* origins, std::string_view text, char* out) {
  for (std::size_t i = 0; i < text.size(); ++i) out[i] = text[origins[i]];
}

}  // namespace

const Kernels plain_kernels{
    "scalar",           scan,       count_lines, mark,        span,   count_runs, find_run,
    find_unusual_pairs, substitute, flip_page,   count_moves, rotate, permute,    twist::map_each};

}  // namespace untwist
