// The kernels as scalar loops, one byte at a time.

#include <algorithm>
#include <functional>
#include <utility>

#include "core/ciphers/twist.hpp"
#include "core/kernels/kernels.hpp"
#include "core/text/text.hpp"

namespace untwist {
namespace {

LineSummary find_line_ends(std::string_view text, const char** starts) {
  LineSummary summary;
  for (const char& c : text) {
    if (c == '\n' || c == '\r') starts[summary.line_ends++] = &c + 1;
    summary.has_cr |= c == '\r';
    summary.ascii &= static_cast<std::uint8_t>(c) < 0x80;
  }
  return summary;
}

LineSummary count_lines(std::string_view text) {
  return {static_cast<std::size_t>(std::ranges::count(text, '\n')),
          text.find('\r') != std::string_view::npos, is_ascii(text)};
}

void mark_if(auto condition, std::string_view text, std::uint64_t* words) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i % 64 == 0) words[i / 64] = 0;
    if (condition(text[i])) words[i / 64] |= std::uint64_t{1} << i % 64;
  }
}

void mark(char one, char other, std::string_view text, std::uint64_t* words) {
  mark_if([&](char c) { return c == one || c == other; }, text, words);
}

void mark_outside(const AsciiSet& set, std::string_view text, std::uint64_t* words) {
  mark_if([&](char c) { return !set.contains(c); }, text, words);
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

std::size_t compress(const AsciiSet& set, std::string_view text, char* out) {
  return std::ranges::copy_if(text, out, [&](char c) { return set.contains(c); }).out - out;
}

void expand(const AsciiSet& set, const char* replacements, std::span<char> text) {
  for (char& c : text) {
    if (set.contains(c)) c = *replacements++;
  }
}

std::size_t find_pairs(const PairFilter& filter, std::string_view text) {
  constexpr std::size_t kSize = PairWindow::kSize;
  const auto count = [&](std::size_t end, bool only_sample) {
    int pairs = 0;
    for (std::size_t at = end - kSize; at < end; ++at) {
      if ((at + kSize - end) % PairWindow::kSegment + filter.distance < PairWindow::kSegment &&
          (!only_sample || PairWindow::samples(at)))
        pairs += filter.contains(text[at], text[at + filter.distance]) ? 1 : 0;
    }
    return pairs;
  };
  for (std::size_t end = kSize; end <= text.size() / kSize * kSize; end += kSize / 2) {
    if (count(end, true) >= PairWindow::kSampledPairs && count(end, false) >= PairWindow::kPairs)
      return end - 1;
  }
  const bool ends_unusually =
      text.size() >= kSize && count(text.size(), false) >= PairWindow::kPairs;
  return text.size() - (ends_unusually ? 1 : 0);
}

std::size_t find_line_without(const TrigramSet& set, std::string_view text) {
  bool has_trigram = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\n') {
      has_trigram = has_trigram || set.contains({&text[at], 3});
    } else if (!std::exchange(has_trigram, false)) {
      return at;
    }
  }
  return text.size();
}

void substitute(std::span<const Substitution> keys, std::span<const Message> messages, char* out) {
  for (const Message& message : messages) {
    out = std::ranges::transform(message.text, out, std::cref(keys[message.key])).out;
    *out++ = kSeparator;
  }
}

void substitute_page(const Page& page, std::string_view text, char* out) {
  for (std::size_t at = 0; at < text.size(); ++at)
    out[at] = static_cast<char>(out[at] ^ page.xor_mask_at(text, at));
}

void repeat_steps(std::size_t length, std::int8_t* steps, std::int8_t* mirrors) {
  for (std::size_t i = 0; i < Periodic::kRepeated; ++i) {
    if (i >= length) steps[i] = steps[i - length];
    mirrors[i] = Periodic::mirror_of(steps[i]);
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

std::size_t apply_periodic(const Periodic& key, std::span<const Message> messages,
                           std::size_t position, bool /*ascii*/, char* out) {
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

void xor_with(const char* key, std::string_view bytes, char* out) {
  std::transform(bytes.begin(), bytes.end(), key, out, std::bit_xor<char>());
}

bool are_digits(const DigitTable& table, std::string_view text) {
  return std::ranges::all_of(text, [&](char c) { return table.set.contains(c); });
}

/// Bits that do not complete a byte are dropped.
char* pack(const DigitTable& table, std::string_view digits, char* out) {
  unsigned bits = 0;
  unsigned held = 0;
  for (const char digit : digits) {
    bits = bits << table.bits | table.value_of(digit);
    held += table.bits;
    if (held < 8) continue;
    held -= 8;
    *out++ = static_cast<char>(bits >> held);
  }
  return out;
}

char* pack_groups(const DigitTable& table, std::string_view& text, char* out) {
  for (const std::size_t size = table.group_digits();; text.remove_prefix(size)) {
    take_while(text, [](char c) { return c == '\n'; });
    if (text.size() < size || !are_digits(table, text.substr(0, size))) return out;
    out = pack(table, text.substr(0, size), out);
  }
}

/// The last digit is filled with zeros.
char* unpack_groups(const DigitTable& table, std::string_view bytes, char* out) {
  const unsigned mask = (1U << table.bits) - 1;
  unsigned bits = 0;
  unsigned held = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<std::uint8_t>(byte);
    for (held += 8; held >= table.bits;) *out++ = table.digits[bits >> (held -= table.bits) & mask];
  }
  if (held > 0) *out++ = table.digits[bits << (table.bits - held) & mask];
  return out;
}

char* pack_messages(const DigitTable& table, std::span<Message>& messages, char* out) {
  for (; !messages.empty(); messages = messages.subspan(1)) {
    Message& message = messages[0];
    const std::string_view digits =
        message.text.substr(0, table.size_without_padding(message.text));
    if (digits.size() % table.group_digits() == 1 || !are_digits(table, digits)) break;
    message.result_size = pack(table, digits, out) - out;
    out += message.result_size;
    *out++ = kSeparator;
  }
  return out;
}

char* unpack_messages(const DigitTable& table, std::span<Message> messages, char* out) {
  for (Message& message : messages) {
    char* const start = std::exchange(out, unpack_groups(table, message.text, out));
    while ((out - start) % table.group_digits() != 0) *out++ = '=';
    message.result_size = out - start;
    *out++ = kSeparator;
  }
  return out;
}

}  // namespace

const Kernels plain_kernels{
    "scalar",   find_line_ends,  count_lines,   mark,          mark_outside,    span,
    count_runs, find_run,        compress,      expand,        find_pairs,      find_line_without,
    substitute, substitute_page, repeat_steps,  count_moves,   apply_periodic,  permute,
    xor_with,   pack_groups,     unpack_groups, pack_messages, unpack_messages, twist::map_each};

}  // namespace untwist
