// Reference implementations of the four field selectors. They are as simple as possible: they read
// one character at a time and share no code with the program. Each calls `map` for every message,
// in order.
#pragma once

#include <cstdint>
#include <map>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "tests/pipeline/model.hpp"

namespace untwist::test::model {

using Map = std::function<std::string(const std::string&)>;

/// The result of rewriting one record.
struct Rewritten {
  std::string text{};
  bool has_field = false;
  bool bad = false;
};

/// Calls `rewrite` with each record. A record ends at a line ending, unless `goes_on` returns true
/// for its text so far.
inline Expected by_record(const std::string& text,
                          const std::function<Rewritten(const std::string&)>& rewrite,
                          const std::function<bool(const std::string&)>& goes_on = {}) {
  Expected expected;
  bool has_field = false;
  bool has_record = false;
  const std::string first_line = text.substr(0, text.find_first_of("\r\n"));
  const bool has_cr_lines =
      starts_with_cr_line(text) || (goes_on && std::ranges::count(first_line, '"') % 2 == 1);
  const auto ends_line = [&](std::size_t at) {
    if (text[at] != '\r') return text[at] == '\n';
    return has_cr_lines || at + 1 == text.size() || text[at + 1] == '\n';
  };
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    while (end < text.size() &&
           (!ends_line(end) || (goes_on && goes_on(text.substr(start, end - start)))))
      ++end;
    const std::string record = text.substr(start, end - start);
    const std::string line_end = text.substr(end, text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    const Rewritten rewritten = record.empty() ? Rewritten{} : rewrite(record);
    expected.output += (rewritten.bad ? record : rewritten.text) + line_end;
    if (rewritten.bad) expected.status = 1;
    has_field |= rewritten.has_field;
    has_record |= !strip(record).empty();
    end += line_end.size();
  }
  return expected.ending(has_record && !has_field ? 1 : 0);
}

struct Span {
  std::size_t start;
  std::size_t end;
  bool operator==(const Span&) const = default;
};

/// Replaces the text of each span with its result from `map`, and updates `spans` to the positions
/// in the returned line.
inline std::string replace_spans(const std::string& line, std::vector<Span>& spans,
                                 const Map& map) {
  std::string text;
  std::size_t copied = 0;
  for (Span& span : spans) {
    const std::string message = line.substr(span.start, span.end - span.start);
    text += line.substr(copied, span.start - copied);
    copied = span.end;
    span.start = text.size();
    text += message.empty() ? "" : map(message);
    span.end = text.size();
  }
  return text + line.substr(copied);
}

/// Returns the spans of the selected fields. `ranges` are sorted, 1-based and inclusive. A
/// `delimiter` of 0 means that runs of blanks separate the fields.
inline std::vector<Span> field_spans(const std::string& line, const std::vector<Span>& ranges,
                                     char delimiter) {
  std::vector<Span> fields{{0, 0}};
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool separates =
        delimiter == 0 ? line[i] == ' ' || line[i] == '\t' : line[i] == delimiter;
    if (separates) fields.push_back({i + 1, i + 1});
    fields.back().end = i + 1;
  }
  if (delimiter == 0) std::erase_if(fields, [](Span field) { return field.start == field.end; });
  std::vector<Span> spans;
  for (const auto [first, last] : ranges) {
    if (first <= fields.size())
      spans.push_back({fields[first - 1].start, fields[std::min(last, fields.size()) - 1].end});
  }
  return spans;
}

inline Expected fields(const std::string& text, const std::vector<Span>& ranges, char delimiter,
                       const Map& map) {
  return by_record(text, [&](const std::string& line) {
    std::vector<Span> spans = field_spans(line, ranges, delimiter);
    const std::string rewritten = replace_spans(line, spans, map);
    const bool has_shifted = field_spans(rewritten, ranges, delimiter) != spans;
    return Rewritten{rewritten, !spans.empty(), has_shifted && delimiter == ','};
  });
}

/// `pattern` must never match the empty string, and may have at most one group.
inline Expected matches(const std::string& text, const std::regex& pattern, const Map& map) {
  return by_record(text, [&](const std::string& line) {
    std::vector<Span> spans;
    for (std::sregex_iterator match(line.begin(), line.end(), pattern), end; match != end;
         ++match) {
      const std::size_t group = pattern.mark_count();
      const std::size_t start = match->position(group);
      if ((*match)[group].matched) spans.push_back({start, start + match->length(group)});
    }
    return Rewritten{replace_spans(line, spans, map), !spans.empty()};
  });
}

/// A parsed row of comma-separated cells.
struct CsvRow {
  enum State : std::uint8_t { start, bare, quoted, after_quote, closed, junk };
  struct Cell {
    std::string before{};  ///< The text up to and including an opening quote.
    std::string text{};
    std::string after{};
  };

  explicit CsvRow(const std::string& row) {
    for (const char c : row) take(c);
  }

  void take(char c) {
    Cell& cell = cells.back();
    if (state == quoted) {
      (c == '"' ? cell.after : cell.text) += c;
      state = c == '"' ? after_quote : quoted;
    } else if (c == ',') {
      cells.emplace_back();
      state = start;
    } else if (c == '"' && (state == start || state == after_quote)) {
      cell = state == start ? Cell{cell.text + c} : Cell{cell.before, cell.text + c};
      state = quoted;
    } else if (state == start || state == bare) {
      cell.text += c;
      if (c != ' ') state = bare;
    } else {
      cell.after += c;
      state = state != junk && (c == ' ' || c == '\t') ? closed : junk;
      has_junk |= state == junk;
    }
  }

  std::vector<Cell> cells{1};
  State state = start;
  bool has_junk = false;
};

inline Expected csv(const std::string& text, const std::set<std::size_t>& columns, const Map& map) {
  const auto rewrite = [&](const std::string& record) {
    CsvRow row(record);
    Rewritten rewritten{.bad = row.has_junk || row.state == CsvRow::quoted};
    for (std::size_t i = 0; i < row.cells.size() && !rewritten.bad; ++i) {
      auto [before, cell, after] = row.cells[i];
      if (columns.contains(i + 1)) {
        rewritten.has_field = true;
        cell = cell.empty() ? "" : map(cell);
        if (before.empty() && cell.find_first_of(",\"\r\n") < cell.size()) before = after = '"';
      }
      if (!before.empty()) cell = std::regex_replace(cell, std::regex("\""), "\"\"");
      rewritten.text.append(i == 0 ? "" : ",").append(before).append(cell).append(after);
    }
    return rewritten;
  };
  return by_record(text, rewrite,
                   [](const std::string& row) { return CsvRow(row).state == CsvRow::quoted; });
}

/// A recursive-descent parser for one line of JSON. The line must be ASCII, and its `\u` escapes
/// may only encode letters.
class JsonLine {
 public:
  /// The paths that occur are added to `seen`.
  JsonLine(std::string line, std::set<std::string> paths, std::set<std::string>& seen)
      : line_(std::move(line)), paths_(std::move(paths)), seen_(&seen) {}

  Rewritten rewrite(const Map& map) {
    if (strip(line_).empty()) return {line_};
    if (!value("") || !take("[ \t\r]*$")) return {.bad = true};
    const auto rewrite_one = [&](const std::string& raw) {
      const std::string result = map(unescaped(raw));
      return std::regex_replace(std::regex_replace(result, std::regex(R"(["\\])"), R"(\$&)"),
                                std::regex("\n"), R"(\n)");
    };
    return {replace_spans(line_, selected_groups_, rewrite_one), !selected_groups_.empty()};
  }

 private:
  static constexpr const char* kString =
      R"re([ \t\r]*"((?:[ !#-\[\]-~]|\\["\\/n]|\\u00[67][1-9])*)")re";

  static std::string unescaped(const std::string& raw) {
    std::string text;
    for (std::size_t i = 0; i < raw.size(); ++i) {
      const bool is_escape = raw[i] == '\\';
      i += is_escape ? 1 : 0;
      if (is_escape && raw[i] == 'u') {
        text += static_cast<char>(std::stoi(raw.substr(i + 1, 4), nullptr, 16));
        i += 4;
      } else {
        text += is_escape && raw[i] == 'n' ? '\n' : raw[i];
      }
    }
    return text;
  }

  bool take(const std::string& pattern) {
    static std::map<std::string, std::regex> compiled;
    const std::regex& regex = compiled.try_emplace(pattern, pattern).first->second;
    if (!std::regex_search(line_.cbegin() + at_, line_.cend(), taken_, regex,
                           std::regex_constants::match_continuous))
      return false;
    at_ += taken_.length();
    return true;
  }

  bool value(const std::string& path) {
    const bool wanted = paths_.contains(path);
    if (wanted) seen_->insert(path);
    if (take(kString)) {
      if (wanted) selected_groups_.push_back({at_ - 1 - taken_.length(1), at_ - 1});
      return true;
    }
    if (take("[ \t\r]*null")) return true;
    if (wanted) return false;
    if (take(R"([ \t\r]*(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?))")) return true;
    const bool is_array = take(R"([ \t\r]*\[)");
    if (!is_array && !take(R"([ \t\r]*\{)")) return false;
    const std::string closing = is_array ? R"([ \t\r]*\])" : R"([ \t\r]*\})";
    for (std::size_t index = 0; !take(closing); ++index) {
      if ((index > 0 && !take("[ \t\r]*,")) || (!is_array && !take(kString))) return false;
      const std::string name = is_array ? std::to_string(index) : unescaped(taken_[1]);
      if ((!is_array && !take("[ \t\r]*:")) || !value(std::string(path).append(".").append(name)))
        return false;
    }
    return true;
  }

  std::string line_;
  std::set<std::string> paths_;
  std::set<std::string>* seen_;
  std::size_t at_ = 0;
  std::smatch taken_;
  std::vector<Span> selected_groups_;
};

inline Expected json_lines(const std::string& text, const std::set<std::string>& paths,
                           const Map& map) {
  std::set<std::string> seen;
  Expected expected = by_record(
      text, [&](const std::string& line) { return JsonLine(line, paths, seen).rewrite(map); });
  return expected.ending(!seen.empty() && seen != paths ? 1 : 0);
}

}  // namespace untwist::test::model
