// `--json-field`: strings of JSON Lines.
//
// Only simdjson's On Demand parser tells where a value stands, and it checks no more than it is
// asked for. So every value of a record is visited, and nothing invalid passes unseen.

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "stages/text/json.hpp"
#include "stages/text/parts/json_paths.hpp"
#include "stages/text/parts/picker.hpp"

namespace untwist {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

constexpr std::size_t kDeepest = 1000;

/// simdjson refuses numbers that it could not convert, but these are only copied.
bool is_json_number(std::string_view token) {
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

bool has_backslash(std::string_view text) { return text.find('\\') < text.size(); }

/// A token comes with the white space after it.
std::string_view bare(std::string_view token) {
  while (token.size() > 1 && (is_blank(token.back()) || token.back() == '\r'))
    token.remove_suffix(1);
  return token;
}

std::string_view in_words(error_code error) {
  switch (error) {
    case simdjson::UTF8_ERROR:
      return "it is not UTF-8";
    case simdjson::STRING_ERROR:
      return "a string has a bad escape, or half of a surrogate pair";
    case simdjson::UNESCAPED_CHARS:
      return "a string has a control character that is not escaped";
    case simdjson::UNCLOSED_STRING:
      return "a string is not closed";
    case simdjson::INCORRECT_TYPE:
      return "something that is no value stands where one is due";
    case simdjson::DEPTH_ERROR:
      return "it is nested over 1000 deep";
    case simdjson::CAPACITY:
    case simdjson::MEMALLOC:
      return "it is too long to parse";
    default:
      return "a comma, colon or bracket is missing or out of place, or the record goes on in "
             "another line";
  }
}

/// The way through one record.
class JsonWalk {
 public:
  JsonWalk(const JsonPaths& paths, std::string_view line, bool has_escapes, Batch& batch)
      : paths_(&paths), line_(line), batch_(&batch), has_escapes_(has_escapes) {}

  void pick(ondemand::parser& parser) {
    if (const error_code error = visit_record(parser)) {
      batch_->parts.refuse(
          [&] { return fmt::format("this line is no JSON record: {}", in_words(error)); });
    } else if (misfit_ != nullptr) {
      batch_->parts.refuse([&] {
        return fmt::format("the member {} is not a string{}", excerpt(misfit_->text),
                           misfit_->is_key ? " or a number" : "");
      });
    }
  }

 private:
  using Place = JsonPaths::Place;

  error_code visit_record(ondemand::parser& parser) {
    ondemand::document record;
    std::string_view token;
    SIMDJSON_TRY(parser.iterate(line_.data(), line_.size(), line_.size() + kPadding).get(record));
    SIMDJSON_TRY(record.raw_json_token().get(token));
    SIMDJSON_TRY(visit(record, token, paths_->root(), 0));
    const bool is_all = token[0] == '{' || token[0] == '['
                            ? record.current_location().error() == simdjson::OUT_OF_BOUNDS
                            : token.end() == line_.end();
    return is_all ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
  }

  /// `Value` is also the type of a whole record.
  template <typename Value>
  [[gnu::always_inline]] error_code visit(Value& value, std::string_view token, Place place,
                                          std::size_t depth) {
    if (token.starts_with('"')) return visit_string(value, token, place);
    if (token.starts_with('{') || token.starts_with('[')) {
      if (place.is_end()) misfit_ = place.path;
      if (depth == kDeepest) return simdjson::DEPTH_ERROR;
      return token[0] == '{' ? visit_members(value.get_object(), place, depth + 1)
                             : visit_elements(value.get_array(), place, depth + 1);
    }
    token = bare(token);
    if (token == "null") return simdjson::SUCCESS;
    const bool is_number = is_json_number(token);
    if (!is_number && token != "true" && token != "false") return simdjson::INCORRECT_TYPE;
    if (!place.is_end()) return simdjson::SUCCESS;
    is_number&& place.path->is_key ? batch_->parts.set_key(token) : void(misfit_ = place.path);
    return simdjson::SUCCESS;
  }

  template <typename Value>
  [[gnu::always_inline]] error_code visit_string(Value& value, std::string_view token,
                                                 Place place) {
    const bool escaped = has_escapes_ && has_backslash(token);
    std::string_view text;
    SIMDJSON_TRY(escaped ? value.get_string().get(text) : value.get_raw_json_string().error());
    if (!place.is_end()) return simdjson::SUCCESS;

    const std::string_view inside = token.substr(1, bare(token).size() - 2);
    text = escaped ? batch_->parts.keep(text) : inside;
    batch_->ascii &= !escaped;
    place.path->is_key ? batch_->parts.set_key(text) : batch_->parts.add({inside}, text);
    return simdjson::SUCCESS;
  }

  error_code visit_members(simdjson::simdjson_result<ondemand::object> object, Place place,
                           std::size_t depth) {
    SIMDJSON_TRY(object.error());
    for (auto result : object.value_unsafe()) {
      SIMDJSON_TRY(result.error());
      ondemand::field& member = result.value_unsafe();
      const std::string_view token = member.value().raw_json_token();
      const char* closing = token.data() - 2;  // Before the colon, at the latest.
      while (*closing != '"') --closing;
      std::string_view name(member.key().raw(), closing);
      if (has_escapes_ && has_backslash(name)) SIMDJSON_TRY(member.unescaped_key().get(name));
      const Place inner = place.path == nullptr ? place : paths_->within(place, name);
      SIMDJSON_TRY(visit(member.value(), token, inner, depth));
    }
    return simdjson::SUCCESS;
  }

  error_code visit_elements(simdjson::simdjson_result<ondemand::array> array, Place place,
                            std::size_t depth) {
    SIMDJSON_TRY(array.error());
    for (std::size_t index = 0; auto result : array.value_unsafe()) {
      SIMDJSON_TRY(result.error());
      ondemand::value& element = result.value_unsafe();
      const Place inner =
          place.path == nullptr ? place : paths_->within(place, fmt::format_int(index++).c_str());
      SIMDJSON_TRY(visit(element, element.raw_json_token(), inner, depth));
    }
    return simdjson::SUCCESS;
  }

  const JsonPaths* paths_;
  std::string_view line_;
  Batch* batch_;
  bool has_escapes_;
  const JsonPaths::Path* misfit_ = nullptr;  ///< One that leads to a value of the wrong kind.
};

class JsonPicker final : public Picker {
 public:
  explicit JsonPicker(const PickContext& context)
      : Picker(context, "--json-field " + shell_word(*context.options.json_field),
               PlainCharacters([](char c) { return kUnescaped.contains(c); })),
        paths_(*context.options.json_field, context.options.key_field) {}

  void pick(Batch& batch) const override {
    static_assert(simdjson::SIMDJSON_PADDING <= kPadding);
    ondemand::parser parser;
    std::size_t longest = 0;
    for (const Record& record : batch.records()) longest = std::max(longest, record.text.size());
    // It would otherwise grow for each longer line, as it still does if this fails.
    if (parser.allocate(longest) != simdjson::SUCCESS) parser = ondemand::parser();
    bool has_escapes = false;
    const auto prepare = [&](std::string_view text) { has_escapes = has_backslash(text); };
    pick_each(batch, prepare, [&](std::string_view line) {
      if (!is_blank(line))
        JsonWalk(paths_, line, has_escapes && has_backslash(line), batch).pick(parser);
    });
  }

  Placed put(const Record& /*record*/, const Part& /*part*/, std::string_view result,
             Buffer& out) const override {
    if (append_least_escaped(out, result, *kernels_)) return {};
    return {false, "the result is not UTF-8, which a JSON string has to be"};
  }

 private:
  JsonPaths paths_;
};

}  // namespace

std::shared_ptr<const Picker> json_picker(const PickContext& context) {
  return std::make_shared<JsonPicker>(context);
}

}  // namespace untwist
