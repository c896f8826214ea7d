// The selector for `--json-field`, which selects string values in JSON Lines.

#include "core/recipe/missing_step.hpp"
#include "stages/format/json.hpp"
#include "stages/select/field_selector.hpp"
#include "stages/select/json_visitor.hpp"

namespace untwist {
namespace {

using simdjson::error_code;
static_assert(simdjson::SIMDJSON_PADDING <= kPadding);

std::string describe_json_error(error_code error, std::string_view invalid_token) {
  switch (error) {
    case simdjson::UTF8_ERROR:
      return "it is not UTF-8";
    case simdjson::STRING_ERROR:
      return "a string has a bad escape, or a selected string has half of a surrogate pair";
    case simdjson::UNESCAPED_CHARS:
      return "a string has a control character that is not escaped";
    case simdjson::UNCLOSED_STRING:
      return "a string is not closed";
    case simdjson::INCORRECT_TYPE:
      return excerpt(invalid_token) + " is not a JSON value";
    case simdjson::DEPTH_ERROR:
      return "it is nested more than 1000 levels deep";
    case simdjson::CAPACITY:
    case simdjson::MEMALLOC:
      return "it is too long to parse";
    default:
      return "a comma, colon or bracket is missing or out of place; if a record spans lines, 'jq "
             "-c' puts it on one line";
  }
}

/// Parses the lines of one batch.
///
/// Starting the parser costs as much as parsing a short record. So all the lines are first parsed
/// as one array, with commas in place of the line endings, and each line is checked to be exactly
/// one element. From the first line that fails this check, the lines are parsed individually. Only
/// that individual parse reports errors.
class JsonReader {
 public:
  JsonReader(const JsonPaths& paths, Batch& batch) : paths_(&paths), batch_(&batch) {}

  /// `text` must be the text of all the records in the batch.
  void prepare(std::string_view text) {
    constexpr std::size_t kMaxCopied = 256 << 10;
    text_ = text;
    has_escapes_ = text.find('\\') != std::string_view::npos;
    if (text.size() > kMaxCopied) return;
    array_.append("[");
    array_.append(text);
    for (const Record& record : batch_->records()) *copy_of(record.text.end()) = ',';
    *copy_of(text.end() - 1) = ']';
    *array_.room(1) = '\n';  // The parser reads this byte if closing brackets are missing.
    in_array_ =
        parser_.iterate(array_.data(), array_.size(), array_.size() + kPadding).get(document_) ==
            simdjson::SUCCESS &&
        document_.get_array().begin().get(element_) == simdjson::SUCCESS;
  }

  void select(std::string_view line) {
    const std::size_t backslash = has_escapes_ ? line.find('\\') : std::string_view::npos;
    if (in_array_) {
      JsonVisitor visitor(*paths_, cursors_, line, copy_of(line.begin()), backslash, *batch_);
      in_array_ = take_element(visitor, line);
      if (in_array_) return;
      batch_->fields.restart_record();
    }
    if (!is_blank(line)) select_alone(line, backslash);
  }

 private:
  char* copy_of(const char* place) { return array_.data() + 1 + (place - text_.data()); }

  bool take_element(JsonVisitor& visitor, std::string_view line) {
    // simdjson refuses a single line without a final brace before it visits any member. Doing the
    // same here keeps the paths that are counted as found independent of the batch.
    if (!trim(line).ends_with('}')) return false;
    ondemand::value record;
    if (element_ == ondemand::array_iterator()) return false;  // The array has ended early.
    if ((*element_).get(record) != simdjson::SUCCESS) return false;
    const std::string_view token = record.raw_json_token();
    const char* after = nullptr;
    if (token.data() != copy_of(line.begin()) || token[0] != '{' ||
        visitor.visit_record(record, token) != simdjson::SUCCESS ||
        visitor.wrong_type() != nullptr ||
        document_.current_location().get(after) != simdjson::SUCCESS)
      return false;
    ++element_;
    const bool has_crlf = *copy_of(line.end()) == '\r';
    return after == copy_of(line.end()) + (has_crlf ? 1 : 0);
  }

  [[gnu::noinline]] void select_alone(std::string_view line, std::size_t backslash) {
    JsonVisitor visitor(*paths_, cursors_, line, line.data(), backslash, *batch_);
    if (const error_code error = parse_alone(visitor, line)) {
      batch_->fields.refuse([&] {
        return fmt::format("this line is not a JSON record: {}",
                           describe_json_error(error, visitor.invalid_token()));
      });
    } else if (const JsonPaths::Path* wrong_type = visitor.wrong_type()) {
      batch_->fields.refuse([&] {
        return fmt::format("the member {} is not a string{}", excerpt(wrong_type->text),
                           wrong_type->is_key() ? " or a number" : "");
      });
    }
  }

  error_code parse_alone(JsonVisitor& visitor, std::string_view line) {
    std::string_view token;
    SIMDJSON_TRY(parser_.iterate(line.data(), line.size(), line.size() + kPadding).get(document_));
    SIMDJSON_TRY(document_.raw_json_token().get(token));
    SIMDJSON_TRY(visitor.visit_record(document_, token));
    const bool is_all = token[0] == '{' || token[0] == '['
                            ? document_.current_location().error() == simdjson::OUT_OF_BOUNDS
                            : token.end() == line.end();
    return is_all ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
  }

  const JsonPaths* paths_;
  Batch* batch_;
  std::vector<JsonPaths::Cursor> cursors_ = paths_->cursor_stack();
  std::string_view text_;
  bool has_escapes_ = false;
  ondemand::parser parser_;
  ondemand::document document_;

  Buffer array_;
  ondemand::array_iterator element_;  ///< The element that should match the next line.
  bool in_array_ = false;
};

std::vector<std::string> as_options(std::vector<std::string> paths) {
  for (std::string& path : paths) path = option_ref("json-field", path);
  return paths;
}

PlainCharacters plain_in_json() {
  PlainCharacters plain([](char c) { return kUnescaped.contains(c); });
  for (const auto& [character, escape] : kNamedEscapes) plain.escapes[character] = escape;
  return plain;
}

class JsonSelector final : public FieldSelector {
 public:
  JsonSelector(const FieldContext& context, JsonPaths paths)
      : FieldSelector(context, option_ref("json-field", context.options.json_field),
                      plain_in_json(), as_options(paths.selected())),
        paths_(std::move(paths)) {}

  void select(Batch& batch) const override {
    JsonReader reader(paths_, batch);
    select_each(
        batch, [&](std::string_view text) { reader.prepare(text); },
        [&](std::string_view line) { reader.select(line); });
  }

  Placement put(const Record& /*record*/, const Field& /*field*/, std::string_view result,
                Buffer& out) const override {
    if (append_least_escaped(out, result, *kernels_)) return {};
    constexpr std::string_view kProblem = "the result is not UTF-8, which a JSON string has to be";
    return {false, decodes_ ? with_suggestion(kProblem, result) : std::string(kProblem)};
  }

 private:
  JsonPaths paths_;
};

}  // namespace

std::shared_ptr<const FieldSelector> json_selector(const FieldContext& context) {
  return std::make_shared<JsonSelector>(context,
                                        JsonPaths(*context.options.json_field, context.key_fields));
}

}  // namespace untwist
