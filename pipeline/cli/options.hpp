// The interface through which a subcommand declares its options.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/text/size.hpp"
#include "core/text/text.hpp"

namespace untwist::cli {

/// Adds options to one subcommand, under the heading most recently passed to `under`. The class is
/// abstract so that only one file includes CLI11, which is slow to compile.
class Options {
 public:
  using Setter = std::function<void(const std::string&)>;

  virtual ~Options() = default;

  virtual Options& under(const char* heading) = 0;
  virtual Options& flag(const char* names, const char* description, std::function<void()> set) = 0;
  /// `value` is the placeholder in the help, and also determines the completions: FILE, DIR and
  /// PATH give paths, and `a|b` gives those words. `set` is called for each occurrence of the
  /// option, so the last one wins unless `set` accumulates the values.
  virtual Options& value(const char* names, const char* value, const char* description,
                         const Setter& set) = 0;
  virtual Options& operand(const char* name, const char* description, const Setter& set,
                           bool is_required) = 0;
  virtual Options& operands(const char* name, const char* description, const Setter& take) = 0;

  /// Omits an option from the help and the completions. It is still parsed, so that using it gives
  /// a specific error message.
  virtual Options& hide(const char* flag) = 0;

  Options& flag(const char* names, const char* description, bool& target) {
    return flag(names, description, [&target] { target = true; });
  }

  Options& text(const char* names, const char* value, const char* description,
                std::optional<std::string>& target) {
    return this->value(names, value, description,
                       [&target](const std::string& word) { target = word; });
  }

  /// Adds a numeric option. If `value` is "SIZE", the number may have a K, M or G suffix.
  template <typename Number>
  Options& number(const char* names, const char* value, const char* description, Number& target,
                  std::uint64_t least = 1) {
    return this->value(names, value, description, [=, &target](const std::string& word) {
      const bool is_size = std::string_view(value) == "SIZE";
      const auto parsed = is_size ? parse_size(word) : parse_unsigned(word);
      if (!parsed || *parsed < least) {
        throw Failure("{} takes a whole number of at least {}{}, not {}", std::strstr(names, "--"),
                      least, is_size ? ", optionally with K, M or G" : "", excerpt(word));
      }
      const std::uint64_t number = *parsed;
      target = number;
    });
  }
};

}  // namespace untwist::cli
