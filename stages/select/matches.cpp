// `--match`: what a regular expression finds in a line, or what its outermost groups do.

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "core/error.hpp"
#include "stages/select/field_selector.hpp"
#include "stages/select/nesting.hpp"
#include "stages/select/pattern.hpp"

namespace untwist {
namespace {

class MatchSelector final : public FieldSelector {
 public:
  explicit MatchSelector(const SelectionContext& context)
      : FieldSelector(context, "--match " + shell_word(*context.options.match),
                      PlainCharacters(std::not_fn(is_line_end))),
        pattern_(*context.options.match),
        selected_groups_(pattern_.groups() < 2 ? std::vector{pattern_.groups()}
                                               : outermost_groups(*context.options.match)) {
    const auto& key = context.options.key_field;
    if (!key) return;
    key_ = parse_unsigned(*key).value_or(pattern_.group_named(*key).value_or(0));
    if (key_ == 0 || key_ > pattern_.groups())
      throw Failure("--key-field takes one group of the pattern, and {} is none", excerpt(*key));
    if (selected_groups_ == std::vector{key_})
      throw Failure("{}; put the message in a group too", kOnlyTheKey);
  }

  void select(Batch& batch) const override {
    Matcher matcher(pattern_);
    std::vector<Capture> captures;
    const auto prepare = [](std::string_view /*text*/) {};
    select_each(batch, prepare, [&](std::string_view line) {
      matcher.start(line, batch.ascii);
      if (const char* cause = add_all(matcher, line.begin(), captures, batch.fields))
        batch.fields.refuse([cause] { return cause; });
    });
  }

  Placement put(const Record& /*record*/, const Field& field, std::string_view result,
                Buffer& out) const override {
    out.append_padded(result);
    return breaks_line(field, result) ? kBrokenLine : Placement{};
  }

 private:
  struct Capture {
    std::string_view text;
    std::size_t group;
  };

  /// Returns why the record is bad, or null. `captures` is only room to work in.
  const char* add_all(Matcher& matcher, const char* start, std::vector<Capture>& captures,
                      SelectedFields& fields) const {
    const char* taken = start;  // The end of the last part.
    for (Matcher::Step step{}; (step = matcher.next()) != Matcher::Step::end;) {
      if (step == Matcher::Step::over_limit)
        return "the pattern takes too many steps on this line; nested repeats, as in (a+)+, do "
               "that";
      const auto key = key_ == 0 ? std::nullopt : matcher.group(key_);
      if (key) fields.set_key(*key);
      find_outermost(matcher, captures);
      for (const auto& [text, group] : captures) {
        if (key && group == key_) continue;
        if (text.begin() < taken) return "the pattern captures some of this line twice";
        if (key && key->begin() < text.end() && text.begin() < key->end())
          return "the pattern captures the key as part of a message";
        fields.add({text}, text);
        taken = text.end();
      }
    }
    return nullptr;
  }

  /// Lists the captures from left to right. One that is empty counts only in a match that is not.
  /// One may still lie within another, through a lookahead or (?|...), and is then left out.
  void find_outermost(const Matcher& matcher, std::vector<Capture>& captures) const {
    captures.clear();
    const bool keeps_empty = !matcher.group(0)->empty();
    for (const std::size_t group : selected_groups_) {
      const auto text = matcher.group(group);
      if (text && (keeps_empty || !text->empty())) captures.push_back({*text, group});
    }
    if (captures.size() < 2) return;
    std::ranges::sort(captures, {}, [](const Capture& capture) {
      return std::tuple(capture.text.begin(), ~capture.text.size(), capture.group);
    });
    std::size_t kept = 1;
    for (const Capture& capture : captures) {
      if (capture.text.end() > captures[kept - 1].text.end()) captures[kept++] = capture;
    }
    captures.resize(kept);
  }

  Pattern pattern_;
  std::vector<std::size_t> selected_groups_;  ///< The groups, or 0 for the whole match.
  std::size_t key_ = 0;                       ///< Its group, if there is one.
};

}  // namespace

std::shared_ptr<const FieldSelector> match_selector(const SelectionContext& context) {
  return std::make_shared<MatchSelector>(context);
}

}  // namespace untwist
