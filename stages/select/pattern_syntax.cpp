#include "stages/select/pattern_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "stages/select/pattern.hpp"

namespace untwist {
namespace {

/// Matches the tokens that determine a pattern's group structure. It also consumes every construct
/// that could contain a literal parenthesis.
constexpr std::string_view kSyntax = R"re((?x)
    \\Q .*? (?:\\E|\z) | \\c?.
  | \[ \^? \]? (?: \\Q.*?\\E | \\c?. | \[:\^?\w+:\] | [^]] )*+ \]
  | \( (?: \?\# | \*[A-Z:] ) [^)]* \)                         # A comment or a verb.
  | \(\?C (?: \{.*?\} | ([`'"^%\#$]) .*? \1 ) \)              # A callout with a string.
  | \(\? ([\^a-zA-Z-]*) [:)]
  | (\(\? (?: P?<(?![=!*]) | ' ))
  | \( (?: \?\| | \?\( (?![?*]) [^)]* \) | [?*] )?            # A condition belongs to its opening.
  | [)|\#]
)re";
enum SyntaxGroup : std::uint8_t { kFlags = 2, kNamedOpening = 3 };

constexpr std::string_view kWordItems = R"(\w\p{M}\p{Pc})";
constexpr std::string_view kNonWordItems = R"(\p{C}\p{S}\p{Z}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po})";

std::string class_for_unicode(std::string_view token) {
  std::string result;
  while (!token.empty()) {
    std::size_t size = 1;
    if (token.starts_with('\\')) size = token.starts_with("\\c") ? 3 : 2;
    if (token.starts_with("\\Q")) size = std::min(token.find("\\E"), token.size());
    if (token.starts_with("[:word:]") || token.starts_with("[:^word:]")) size = token.find(']') + 1;
    const std::string_view item = token.substr(0, size);
    const bool is_word = item == "\\w" || item == "[:word:]";
    result += is_word ? kWordItems : item == "\\W" || item == "[:^word:]" ? kNonWordItems : item;
    token.remove_prefix(item.size());
  }
  return result;
}

std::string token_for_unicode(std::string_view token) {
  if (token.starts_with('[')) return class_for_unicode(token);
  if (token == "\\w") return fmt::format("[{}]", kWordItems);
  if (token == "\\W") return fmt::format("[^{}]", kWordItems);
  if (token == "\\b") return fmt::format("(?(?<=[{0}])(?![{0}])|(?=[{0}]))", kWordItems);
  if (token == "\\B") return fmt::format("(?(?<=[{0}])(?=[{0}])|(?![{0}]))", kWordItems);
  return std::string(token == "\\C" ? "(?s:.)" : token);
}

struct Scope {
  bool captured = false;      ///< Whether this group or an enclosing one captures.
  bool has_comments = false;  ///< (?x)
  bool names_only = false;    ///< (?n)
  // In (?|...), each alternative numbers its groups from the same start.
  bool renumbers = false;
  std::size_t groups_before = 0;
  std::size_t max_groups = 0;

  void set_flags(std::string_view flags) {
    if (flags.starts_with('^')) has_comments = names_only = false;
    for (bool on = true; const char flag : flags) {
      if (flag == '-') on = false;
      if (flag == 'x') has_comments = on;
      if (flag == 'n') names_only = on;
    }
  }
};

}  // namespace

PatternSyntax read_pattern_syntax(std::string_view source) {
  const Pattern syntax(kSyntax, kSyntax);
  std::string for_unicode;
  Matcher matcher(syntax);
  std::set<std::size_t> outermost;
  std::vector<Scope> scopes(1);
  std::size_t groups = 0;
  while (matcher.start(source, false), matcher.next() == Matcher::Step::match) {
    const std::string_view token = *matcher.group(0);
    for_unicode.append(source.begin(), token.begin()).append(token_for_unicode(token));
    source = {token.end(), source.end()};
    const auto flags = matcher.group(kFlags);
    Scope& scope = scopes.back();
    if (token == "#" && scope.has_comments) {
      source.remove_prefix(std::min(source.find('\n'), source.size()));  // Drops the comment.
    } else if (token == "|" && scope.renumbers) {
      scope.max_groups = std::max(scope.max_groups, std::exchange(groups, scope.groups_before));
    } else if (token == ")" && scopes.size() > 1) {
      groups = std::max(groups, scope.max_groups);
      scopes.pop_back();
    } else if (token.starts_with('(') && (!token.ends_with(')') || token.starts_with("(?("))) {
      const bool captures = matcher.group(kNamedOpening) || (token == "(" && !scope.names_only);
      groups += captures ? 1 : 0;
      if (captures && !scope.captured) outermost.insert(groups);
      scopes.push_back({scope.captured || captures, scope.has_comments, scope.names_only,
                        token == "(?|", groups});
    }
    if (flags) scopes.back().set_flags(*flags);
  }
  return {{outermost.begin(), outermost.end()}, for_unicode.append(source)};
}

}  // namespace untwist
