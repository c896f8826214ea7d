#include "stages/text/formatter.hpp"

#include <fmt/format.h>

#include "stages/text/json.hpp"

namespace untwist {

void append_label(Buffer& out, const Label& label) {
  if (!label.cipher.empty()) {
    append_json_member(out, "cipher", label.cipher);
    out.append(fmt::format(",\"confidence\":{:.3f}", label.confidence));
    if (!label.options.empty()) append_json_member(out, "options", label.options);
  }
  append_json_member(out, "key", label.key);
}

void append_error(Buffer& out, std::string_view cause) { append_json_member(out, "error", cause); }

Formatter::Formatter(Layout layout, std::string_view file) : layout_(layout) {
  if (layout == Layout::with_filename) prefix_ = fmt::format("{}:", file);
  if (layout == Layout::json) {
    Buffer name;
    append_json_string(name, file);
    prefix_ = fmt::format(R"({{"file":{},"line":)", name.view());
  }
}

void Formatter::write(const OutputLine& line, Buffer& out) const {
  if (layout_ != Layout::json) {
    const std::string_view text = line.text.value_or("");
    char* to = out.extend(prefix_.size() + text.size() + 1);
    to += prefix_.copy(to, prefix_.size());
    to[text.copy(to, text.size())] = '\n';
    return;
  }
  const fmt::format_int digits(line.number);
  out.append(prefix_);
  out.append({digits.data(), digits.size()});
  out.append(line.members);
  if (line.text) append_json_member(out, "text", *line.text);
  out.append("}\n");
}

}  // namespace untwist
