// Traverses one JSON Lines record and selects its strings.
//
// Of simdjson's parsers, only On Demand reports the position of a value, and it validates only the
// values that are accessed. So every value of a record is visited, to detect all invalid JSON.
#pragma once

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/kernels/ascii_set.hpp"
#include "stages/select/json_paths.hpp"
#include "stages/split/batch.hpp"

namespace untwist {

namespace ondemand = simdjson::ondemand;

/// Checks only the syntax of a number. simdjson rejects numbers that it cannot convert, but here
/// they are only copied.
inline bool is_json_number(std::string_view token) {
  const auto skip = [&](std::string_view any_of) {
    const bool found = !token.empty() && std::ranges::find(any_of, token[0]) != any_of.end();
    if (found) token.remove_prefix(1);
    return found;
  };
  const auto skip_digits = [&] {
    const std::size_t count = std::ranges::find_if_not(token, is_digit) - token.begin();
    token.remove_prefix(count);
    return count > 0;
  };
  skip("-");
  if (!skip("0") && !skip_digits()) return false;
  if (skip(".") && !skip_digits()) return false;
  if (!skip("eE")) return token.empty();
  skip("+-");
  return skip_digits() && token.empty();
}

/// Checks only the syntax of a string's escapes. The grammar allows half of a surrogate pair, which
/// JavaScript writes when it cuts a string, although that cannot be converted to UTF-8.
[[gnu::noinline]] inline bool has_valid_escapes(std::string_view text) {
  static constexpr AsciiSet kNamed(
      [](char c) { return std::string_view("\"\\/bfnrt").find(c) != std::string_view::npos; });
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\') continue;
    // The parser has already found the closing quote, so a character follows each backslash.
    if (kNamed.contains(text[++at])) continue;
    if (text[at] != 'u' || std::ranges::count_if(text.substr(at + 1, 4), is_hex_digit) != 4)
      return false;
  }
  return true;
}

/// Removes the trailing whitespace that simdjson includes in a token.
inline std::string_view without_trailing_blanks(std::string_view token) {
  while (token.size() > 1 && (is_blank(token.back()) || token.back() == '\r'))
    token.remove_suffix(1);
  return token;
}

class JsonVisitor {
 public:
  using error_code = simdjson::error_code;
  static constexpr std::size_t kDeepest = 1000;

  /// `parsed` points to the text that the parser reads, which is either `line` or a copy of it.
  /// `cursors` comes from `JsonPaths::cursor_stack`, and may be reused for the next record.
  /// `backslash` is the offset of the line's first backslash, or `npos`.
  JsonVisitor(const JsonPaths& paths, std::span<JsonPaths::Cursor> cursors, std::string_view line,
              const char* parsed, std::size_t backslash, Batch& batch)
      : paths_(&paths),
        cursors_(cursors),
        line_(line),
        parsed_(parsed),
        batch_(&batch),
        backslash_(backslash) {}

  /// `token` is the first token of the record.
  template <typename Value>
  error_code visit_record(Value& record, std::string_view token) {
    Place root{0, static_cast<std::uint32_t>(paths_->size())};
    if (const JsonPaths::Path* whole = paths_->whole_record()) add_end(*whole, root);
    return visit(record, token, root, 0);
  }

  /// Returns a path whose value has the wrong type, or null if there is none.
  const JsonPaths::Path* wrong_type() const { return wrong_type_; }
  /// The invalid token that was found in place of a value, if that was the error.
  std::string_view invalid_token() const { return invalid_token_; }

 private:
  /// The paths that reach a value.
  struct Place {
    /// The range in `cursors_` of those that go on into the value.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    /// One that ends at the value, if any. A key is preferred, and then a path without a wildcard.
    const JsonPaths::Path* end = nullptr;
  };

  void add_end(const JsonPaths::Path& path, Place& place) {
    if (!path.is_key()) batch_->fields.match_stats.has_path[path.position] = 1;
    if (place.end == nullptr || place.end->has_wildcard || path.is_key()) place.end = &path;
  }

  /// Returns the place of the member or element `name`. Its cursors replace those of the one
  /// before.
  [[gnu::always_inline]] Place within(Place outer, std::string_view name) {
    Place inner{outer.last, outer.last};
    for (std::uint32_t i = outer.first; i < outer.last; ++i) {
      const auto [path, rest] = cursors_[i];
      const std::size_t size = JsonPaths::step_size(rest, name);
      if (size == 0) continue;
      if (size == rest.size()) {
        add_end(*path, inner);
      } else {
        cursors_[inner.last++] = {path, rest.substr(size)};
      }
    }
    return inner;
  }

  /// A path whose wildcard meets an empty array is not reported as missing.
  void note_empty_array(Place place) {
    for (const auto& [path, rest] : cursors_.subspan(place.first, place.last - place.first)) {
      if (path->has_wildcard && JsonPaths::step_size(rest, "") > 0)
        batch_->fields.match_stats.has_path[path->position] = 1;
    }
  }

  /// A value that a wildcard finds is skipped if it has the wrong type.
  void note_wrong_type(Place place) {
    if (place.end != nullptr && !place.end->has_wildcard) wrong_type_ = place.end;
  }

  std::string_view in_line(std::string_view text) const {
    return {line_.data() + (text.data() - parsed_), text.size()};
  }

  /// The tokens must be tested in their order.
  bool has_backslash(std::string_view token) {
    const std::size_t start = token.data() - parsed_;
    if (backslash_ < start) backslash_ = line_.find('\\', start);
    return backslash_ < start + token.size();
  }

  void set_keys(const JsonPaths::Path& path, std::string_view text) {
    for (const std::size_t index : path.keys) batch_->fields.set_key(index, text);
  }

  /// `Value` is `ondemand::value`, or `ondemand::document` for a record that is parsed on its own.
  template <typename Value>
  [[gnu::always_inline]] error_code visit(Value& value, std::string_view token, Place place,
                                          std::size_t depth) {
    if (token.starts_with('"')) return visit_string(value, token, place);
    if (token.starts_with('{') || token.starts_with('[')) {
      note_wrong_type(place);
      if (depth == kDeepest) return simdjson::DEPTH_ERROR;
      return token[0] == '{' ? visit_members(value.get_object(), place, depth + 1)
                             : visit_elements(value.get_array(), place, depth + 1);
    }
    token = without_trailing_blanks(token);
    if (token == "null") return simdjson::SUCCESS;
    const bool is_number = is_json_number(token);
    if (!is_number && token != "true" && token != "false") {
      invalid_token_ = token;
      return simdjson::INCORRECT_TYPE;
    }
    if (place.end != nullptr && is_number && place.end->is_key()) {
      set_keys(*place.end, in_line(token));
    } else {
      note_wrong_type(place);
    }
    return simdjson::SUCCESS;
  }

  template <typename Value>
  [[gnu::always_inline]] error_code visit_string(Value& value, std::string_view token,
                                                 Place place) {
    const bool escaped = has_backslash(token);
    if (place.end == nullptr) {
      if (escaped && !has_valid_escapes(token)) return simdjson::STRING_ERROR;
      return value.get_raw_json_string().error();
    }
    std::string_view text;
    SIMDJSON_TRY(escaped ? value.get_string().get(text) : value.get_raw_json_string().error());
    const std::string_view inside =
        in_line(token.substr(1, without_trailing_blanks(token).size() - 2));
    text = escaped ? batch_->fields.keep(text) : inside;
    batch_->ascii &= !escaped;
    place.end->is_key() ? set_keys(*place.end, text)
                        : batch_->fields.add({.place = inside, .allows_escapes = true}, text);
    return simdjson::SUCCESS;
  }

  error_code visit_members(simdjson::simdjson_result<ondemand::object> object, Place place,
                           std::size_t depth) {
    SIMDJSON_TRY(object.error());
    for (auto result : object.value_unsafe()) {
      SIMDJSON_TRY(result.error());
      ondemand::field& member = result.value_unsafe();
      const std::string_view token = member.value().raw_json_token();
      const char* closing = token.data() - 2;  // The last possible position of the closing quote.
      while (*closing != '"') --closing;
      std::string_view name(member.key().raw(), closing);
      // A name that cannot be converted keeps its escapes.
      if (has_backslash(name) && member.unescaped_key().get(name) != simdjson::SUCCESS &&
          !has_valid_escapes(name))
        return simdjson::STRING_ERROR;
      SIMDJSON_TRY(visit(member.value(), token, within(place, name), depth));
    }
    return simdjson::SUCCESS;
  }

  error_code visit_elements(simdjson::simdjson_result<ondemand::array> array, Place place,
                            std::size_t depth) {
    SIMDJSON_TRY(array.error());
    std::size_t index = 0;
    for (auto result : array.value_unsafe()) {
      SIMDJSON_TRY(result.error());
      ondemand::value& element = result.value_unsafe();
      const Place inner =
          place.first == place.last ? Place() : within(place, fmt::format_int(index++).c_str());
      SIMDJSON_TRY(visit(element, element.raw_json_token(), inner, depth));
    }
    if (index == 0) note_empty_array(place);
    return simdjson::SUCCESS;
  }

  const JsonPaths* paths_;
  std::span<JsonPaths::Cursor>
      cursors_;  ///< A stack, with a range for each value that contains the current one.
  std::string_view line_;
  const char* parsed_;
  Batch* batch_;
  std::size_t backslash_;  ///< The offset in the line of the next backslash, or an earlier one.
  const JsonPaths::Path* wrong_type_ = nullptr;
  std::string_view invalid_token_;
};

}  // namespace untwist
