// Reference implementations of the three contest formats and of line-by-line decoding. They are as
// simple as possible: they take the whole text, process one line at a time, and share no code with
// the program.
#pragma once

#include <algorithm>
#include <cctype>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

namespace untwist::test::model {

struct Expected {
  std::string output;
  int status = 0;

  void add(const std::optional<std::string>& record) {
    output += record.value_or("") + '\n';
    if (!record) status = 1;
  }
  Expected ending(int with) const { return {output, std::max(status, with)}; }
};

inline std::string strip(const std::string& text) {
  const auto first = text.find_first_not_of(" \t");
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

inline bool starts_with_cr_line(const std::string& text) {
  const std::size_t first = text.find_first_of("\r\n");
  return first < text.size() && text[first] == '\r' && text.compare(first, 2, "\r\n") != 0;
}

inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines(1);
  const bool has_cr_lines = starts_with_cr_line(text);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 2, "\r\n") == 0) continue;
    if (text[i] == '\n' || (text[i] == '\r' && (has_cr_lines || i + 1 == text.size()))) {
      lines.emplace_back();
    } else {
      lines.back() += text[i];
      if (lines.back() == "\xEF\xBB\xBF") lines.back().clear();
    }
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

inline std::vector<std::string> filled_lines(const std::string& text) {
  std::vector<std::string> lines = lines_of(text);
  std::ranges::transform(lines, lines.begin(), strip);
  std::erase(lines, "");
  return lines;
}

inline bool is_number(const std::string& text) {
  return !text.empty() && text.size() < 19 &&
         text.find_first_not_of("0123456789") == std::string::npos;
}

inline std::optional<std::string> twist_message(const std::string& message, std::size_t key) {
  const std::string symbols = "_abcdefghijklmnopqrstuvwxyz.";
  const std::size_t n = message.size();
  if (n > 0 && std::gcd(key, n) != 1) return std::nullopt;
  std::string plain(n, ' ');
  for (std::size_t i = 0; i < n; ++i) {
    const auto code =
        symbols.find(static_cast<char>(std::tolower(static_cast<unsigned char>(message[i]))));
    if (code == std::string::npos) return std::nullopt;
    plain[key % n * i % n] = symbols[(code + i) % 28];
  }
  return plain;
}

inline std::optional<std::string> twist_record(const std::string& line) {
  const std::string field = line.substr(0, line.find_first_of(" \t,;"));
  std::string message = strip(line.substr(field.size()));
  if (message.starts_with(',') || message.starts_with(';')) message = strip(message.substr(1));
  const std::size_t key = is_number(field) ? std::stoull(field) : 0;
  if (key == 0 || message.empty()) return std::nullopt;
  return twist_message(message, key);
}

inline Expected twist(const std::string& text) {
  Expected expected;
  bool ended = false;
  for (const std::string& line : filled_lines(text)) {
    if (ended) return expected.ending(1);
    ended = line == "0" || line == "0," || line == "0;";
    if (!ended) expected.add(twist_record(line));
  }
  return expected;
}

inline std::string jayviru_record(std::string line, const std::string& key) {
  std::size_t position = 0;
  for (char& c : line) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalpha(byte) != 0) {
      const int k = std::tolower(key[position % key.size()]) - 'a';
      const int x = std::tolower(byte) - 'a';
      const int plain = position % key.size() + 1 < key.size() ? 25 + k - x : 26 + x - k;
      c = static_cast<char>(c - x + plain % 26);
    }
    if (byte < 0x80 || byte > 0xBF) ++position;
  }
  return line;
}

inline Expected jayviru(const std::string& text) {
  const std::vector<std::string> lines = filled_lines(text);
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  Expected expected;
  if (lines.empty()) return expected;
  if (lines.size() < 2 || !is_number(lines[0]) || !std::ranges::all_of(lines[1], is_letter))
    return expected.ending(2);
  const std::size_t end = 2 + std::stoull(lines[0]);
  for (std::size_t i = 2; i < std::min(end, lines.size()); ++i)
    expected.add(jayviru_record(lines[i], lines[1]));
  return expected.ending(lines.size() == end ? 0 : 1);
}

inline bool is_key(std::string line) {
  if (line.size() < 3 || strip(line).empty()) return false;
  line += "    ";
  return line[1] == ' ' && line[3] == ' ' && line[5] == ' ' && strip(line.substr(7)).empty();
}

/// Tries every key; the record is good if exactly one fits.
inline std::optional<std::string> affine53_record(std::string message, std::string pairs) {
  const std::string symbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ";
  pairs += "    ";
  const std::size_t p1 = symbols.find(pairs[0]);
  const std::size_t p2 = symbols.find(pairs[4]);
  if (p1 == std::string::npos || p2 == std::string::npos) return std::nullopt;
  std::vector<std::pair<std::size_t, std::size_t>> keys;
  for (std::size_t k = 1; k < 53; ++k) {
    for (std::size_t l = 0; l < 53; ++l) {
      if (symbols[(k * p1 + l) % 53] == pairs[2] && symbols[(k * p2 + l) % 53] == pairs[6])
        keys.emplace_back(k, l);
    }
  }
  if (keys.size() != 1) return std::nullopt;
  std::string encrypted;
  for (std::size_t p = 0; p < 53; ++p)
    encrypted += symbols[(keys[0].first * p + keys[0].second) % 53];
  for (char& c : message)
    c = encrypted.find(c) == std::string::npos ? c : symbols[encrypted.find(c)];
  return message;
}

inline Expected affine53(const std::string& text) {
  const std::vector<std::string> lines = lines_of(text);
  Expected expected;
  for (std::size_t i = 0; i < lines.size();) {
    const std::string& message = lines[i++];
    if (strip(message).empty() && (i == lines.size() || !is_key(lines[i]))) continue;
    while (i < lines.size() && strip(lines[i]).empty()) ++i;
    expected.add(i < lines.size() && is_key(lines[i]) ? affine53_record(message, lines[i++])
                                                      : std::nullopt);
  }
  return expected;
}

/// Decodes the next line, or returns nothing if it is bad.
using DecodeLine = std::function<std::optional<std::string>(const std::string&)>;

inline Expected under_one_key(const std::string& text, const DecodeLine& decode) {
  Expected expected;
  for (const std::string& line : lines_of(text)) expected.add(decode(line));
  return expected;
}

/// The cipher c = a * p + b, where b cycles through `shifts`.
struct Classical {
  std::string alphabet = "abcdefghijklmnopqrstuvwxyz";
  bool either_case = true;
  int a = 1;
  std::vector<int> shifts{};
  bool every_character_moves = false;
  bool restarts_on_each_line = false;
  std::size_t moves = 0;

  /// Decodes by trying every plaintext symbol.
  std::string operator()(std::string line) {
    const auto n = static_cast<int>(alphabet.size());
    if (restarts_on_each_line) moves = 0;
    for (char& c : line) {
      const auto byte = static_cast<unsigned char>(c);
      const bool capital = either_case && std::isupper(byte) != 0;
      const std::size_t number = alphabet.find(static_cast<char>(capital ? byte + 32 : byte));
      for (int p = 0; p < n && number != std::string::npos; ++p) {
        if ((a * p + shifts[moves % shifts.size()] - static_cast<int>(number)) % n == 0)
          c = static_cast<char>(capital ? alphabet[p] - 32 : alphabet[p]);
      }
      if (every_character_moves ? byte < 0x80 || byte > 0xBF : number != std::string::npos) ++moves;
    }
    if (every_character_moves) ++moves;
    return line;
  }
};

}  // namespace untwist::test::model
