// The kernels as plain loops, one byte at a time.

#include <algorithm>

#include "core/ciphers/twist.hpp"
#include "core/kernels/kernels.hpp"
#include "core/text.hpp"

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

void substitute(std::span<const SubstitutionMessage> messages, char* out) {
  for (const auto [key, text] : messages) {
    out = std::ranges::transform(text, out, std::cref(*key)).out;
    *out++ = '\n';
  }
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

std::size_t rotate(const Periodic& key, Bounds pieces, std::size_t position, bool /*ascii*/,
                   char* out) {
  std::size_t at = position;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    at = position;
    for (const char c : std::string_view(pieces[i - 1], pieces[i])) {
      *out++ = apply_step(key.alphabet, key.steps[at], c);
      if (moves(key, c) && ++at == key.period) at = 0;
    }
  }
  return at;
}

std::size_t untwist(std::span<const TwistMessage> messages, char* out) {
  std::size_t done = 0;
  for (; done < messages.size() && twist::decode(messages[done].key, messages[done].text, out);
       ++done) {
    out += messages[done].text.size();
    *out++ = '\n';
  }
  return done;
}

}  // namespace

const Kernels plain_kernels{"scalar", scan, count_lines, substitute, count_moves, rotate, untwist};

}  // namespace untwist
