#include "stages/text/formatter.hpp"

#include <fmt/format.h>

#include "stages/text/json.hpp"

namespace untwist {

Formatter::Formatter(Layout layout, std::string_view file) : layout_(layout), file_(file) {
  if (layout == Layout::with_filename) prefix_ = fmt::format("{}:", file);
  if (layout == Layout::json) {
    Buffer name;
    append_json_string(name, file);
    prefix_ = fmt::format(R"({{"file":{},"line":)", name.view());
  }
}

void Formatter::write(std::string_view result, std::uint64_t line, const Label& label,
                      Buffer& out) const {
  if (layout_ != Layout::json) return write_text(result, out);
  open_object(line, out);
  if (!label.cipher.empty()) {
    append_json_member(out, "cipher", label.cipher);
    out.append(fmt::format(",\"confidence\":{:.3f}", label.confidence));
    if (!label.options.empty()) append_json_member(out, "options", label.options);
  }
  append_json_member(out, "key", label.key);
  append_json_member(out, "text", result);
  out.append("}\n");
}

void Formatter::write_bad(std::uint64_t line, std::string_view cause, Buffer& out) const {
  if (layout_ != Layout::json) return write_text("", out);
  open_object(line, out);
  append_json_member(out, "error", cause);
  out.append("}\n");
}

// A result may have line ends of its own.
void Formatter::write_text(std::string_view text, Buffer& out) const {
  for (;;) {
    const std::string_view line = text.substr(0, text.find('\n'));
    char* to = out.extend(prefix_.size() + line.size() + 1);
    to += prefix_.copy(to, prefix_.size());
    to[line.copy(to, line.size())] = '\n';
    if (line.size() == text.size()) return;
    text.remove_prefix(line.size() + 1);
  }
}

void Formatter::open_object(std::uint64_t line, Buffer& out) const {
  const fmt::format_int digits(line);
  out.append(prefix_);
  out.append({digits.data(), digits.size()});
}

}  // namespace untwist
