// The selector for `--match`. It selects the matches of a regular expression in each line, or their
// outermost capture groups if the expression has groups.

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include "core/error.hpp"
#include "stages/select/field_selector.hpp"
#include "stages/select/pattern.hpp"
#include "stages/select/pattern_syntax.hpp"

namespace untwist {
namespace {

class MatchSelector final : public FieldSelector {
 public:
  explicit MatchSelector(const SelectionContext& context)
      : FieldSelector(context, option_ref("match", context.options.match),
                      PlainCharacters(std::not_fn(is_line_end))),
        pattern_(*context.options.match),
        selected_groups_(pattern_.groups() < 2 ? std::vector{pattern_.groups()}
                                               : outermost_groups(*context.options.match)) {
    for (const std::string& key : context.key_fields) {
      const std::size_t group = parse_unsigned(key).value_or(pattern_.group_named(key).value_or(0));
      if (group == 0 || group > pattern_.groups())
        throw Failure("{} takes one group of the pattern, which has no group {}",
                      parameter::key_field.ref(), excerpt(key));
      key_groups_.push_back(group);
    }
    if (std::ranges::all_of(selected_groups_, [this](std::size_t group) { return is_key(group); }))
      throw Failure("{}; put the message in a group too", only_keys_selected().what());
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

  bool is_key(std::size_t group) const { return std::ranges::count(key_groups_, group) > 0; }

  bool overlaps_a_key(std::string_view text, const Matcher& matcher) const {
    return std::ranges::any_of(key_groups_, [&](std::size_t group) {
      const auto key = matcher.group(group);
      return key && key->begin() < text.end() && text.begin() < key->end();
    });
  }

  /// Adds the fields of all matches in the line. Returns the error message if the record is bad,
  /// and otherwise null. `captures` is scratch space.
  const char* add_all(Matcher& matcher, const char* start, std::vector<Capture>& captures,
                      SelectedFields& fields) const {
    const bool has_keys = !key_groups_.empty();
    const char* taken = start;  // The end of the previous field.
    for (Matcher::Step step{}; (step = matcher.next()) != Matcher::Step::end;) {
      if (step == Matcher::Step::over_limit)
        return "the pattern takes too many steps on this line; nested repeats, as in (a+)+, do "
               "that";
      for (std::size_t index = 0; index < key_groups_.size(); ++index) {
        if (const auto key = matcher.group(key_groups_[index])) fields.set_key(index, *key);
      }
      find_outermost(matcher, captures);
      for (const auto& [text, group] : captures) {
        if (has_keys && is_key(group)) continue;
        if (text.begin() < taken) return "the pattern captures some of this line twice";
        if (has_keys && overlaps_a_key(text, matcher))
          return "the pattern captures the key as part of a message";
        fields.add({text}, text);
        taken = text.end();
      }
    }
    return nullptr;
  }

  /// Lists the captures from left to right. An empty capture is included only if the whole match is
  /// not empty.
  void find_outermost(const Matcher& matcher, std::vector<Capture>& captures) const {
    captures.clear();
    const bool keeps_empty = !matcher.group(0)->empty();
    for (const std::size_t group : selected_groups_) {
      const auto text = matcher.group(group);
      if (text && (keeps_empty || !text->empty())) captures.push_back({*text, group});
    }
    if (captures.size() > 1) sort_and_drop_inner(captures);
  }

  /// Sorts the captures by start, longest first, and removes each one that lies inside another, as
  /// a lookahead or (?|...) can cause. This function is not inlined, so that it adds no register
  /// pressure to the loop over the lines.
  [[gnu::noinline]] static void sort_and_drop_inner(std::vector<Capture>& captures) {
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
  std::vector<std::size_t> key_groups_;       ///< The group of each key field.
};

}  // namespace

std::shared_ptr<const FieldSelector> match_selector(const SelectionContext& context) {
  return std::make_shared<MatchSelector>(context);
}

}  // namespace untwist
