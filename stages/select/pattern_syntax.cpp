#include "stages/select/pattern_syntax.hpp"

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

std::vector<std::size_t> outermost_groups(std::string_view source) {
  const Pattern syntax(kSyntax);
  Matcher matcher(syntax);
  std::set<std::size_t> outermost;
  std::vector<Scope> scopes(1);
  std::size_t groups = 0;
  while (matcher.start(source, false), matcher.next() == Matcher::Step::match) {
    const std::string_view token = *matcher.group(0);
    source = {token.end(), source.end()};
    const auto flags = matcher.group(kFlags);
    Scope& scope = scopes.back();
    if (token == "#" && scope.has_comments) {
      source.remove_prefix(std::min(source.find('\n'), source.size()));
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
  return {outermost.begin(), outermost.end()};
}

}  // namespace untwist
