// The selector for `--match`. It selects the matches of a regular expression in each line, or their
// outermost capture groups if the expression has groups.

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "stages/select/field_selector.hpp"
#include "stages/select/pattern.hpp"
#include "stages/select/pattern_syntax.hpp"

namespace untwist {
namespace {

class MatchSelector final : public FieldSelector {
 public:
  MatchSelector(const FieldContext& context, PatternSyntax syntax)
      : FieldSelector(context, option_ref("match", context.options.match),
                      PlainCharacters(std::not_fn(is_line_end))),
        pattern_(*context.options.match, syntax.for_unicode),
        selected_groups_(std::move(syntax.outermost_groups)) {
    if (pattern_.groups() == 0) selected_groups_ = {0};
    for (const std::string& key : context.key_fields) {
      const std::size_t group = parse_unsigned(key).value_or(pattern_.group_named(key).value_or(0));
      if (group == 0 || group > pattern_.groups())
        throw Failure(
            "{} takes the number or name of a capture group, and the pattern has no group {}",
            parameter::key_field.ref(), excerpt(key));
      key_groups_.push_back(group);
    }
    if (std::ranges::all_of(selected_groups_, [this](std::size_t group) { return is_key(group); }))
      throw Failure("{}; put the message in a capture group too", only_keys_selected().what());
  }

  void select(Batch& batch) const override {
    if (!batch.selector_state) batch.selector_state = std::make_shared<State>(pattern_);
    State& state = *static_cast<State*>(batch.selector_state.get());
    const auto prepare = [](std::string_view /*text*/) {};
    select_each(batch, prepare, [&](std::string_view line) {
      state.matcher.start(line, batch.ascii);
      add_all(state.matcher, line.begin(), state.captures, batch.fields);
    });
  }

  Placement put(const Record& /*record*/, const Field& field, std::string_view result,
                Buffer& out) const override {
    return put_in_line(field, result, out);
  }

  bool needs_reselection() const override { return !decodes_; }

 private:
  struct Capture {
    std::string_view text;
    std::size_t group;
  };
  struct State {
    explicit State(const Pattern& pattern) : matcher(pattern) {}

    Matcher matcher;
    std::vector<Capture> captures;
  };

  bool is_key(std::size_t group) const { return std::ranges::count(key_groups_, group) > 0; }

  bool overlaps_a_key(std::string_view text, const Matcher& matcher) const {
    return std::ranges::any_of(key_groups_, [&](std::size_t group) {
      const auto key = matcher.group(group);
      return key && key->begin() < text.end() && text.begin() < key->end();
    });
  }

  /// Adds the fields of all matches in the line, or refuses it. `captures` is scratch space.
  void add_all(Matcher& matcher, const char* start, std::vector<Capture>& captures,
               SelectedFields& fields) const {
    const bool has_keys = !key_groups_.empty();
    const char* taken = start;  // The end of the previous field.
    for (Matcher::Step step{}; (step = matcher.next()) != Matcher::Step::end;) {
      if (step == Matcher::Step::failed) return fields.refuse([&] { return matcher.failure(); });
      for (std::size_t index = 0; index < key_groups_.size(); ++index) {
        if (const auto key = matcher.group(key_groups_[index])) fields.set_key(index, *key);
      }
      find_outermost(matcher, captures);
      for (const auto& [text, group] : captures) {
        if (has_keys && is_key(group)) continue;
        if (text.begin() < taken)
          return fields.refuse([] {
            return "the pattern's capture groups overlap in this line, so some text would be "
                   "changed twice";
          });
        if (has_keys && overlaps_a_key(text, matcher))
          return fields.refuse([] {
            return "the capture group of the key overlaps that of a message in this line";
          });
        fields.add({.place = text, .needs_full_check = needs_reselection()}, text);
        taken = text.end();
      }
    }
  }

  /// Lists the captures from left to right. An empty capture is included only if the whole match is
  /// not empty.
  void find_outermost(const Matcher& matcher, std::vector<Capture>& captures) const {
    captures.clear();
    const bool keeps_empty = !matcher.group(0)->empty();
    for (const std::size_t group : selected_groups_) {
      const auto text = matcher.group(group);
      if (!text || (!keeps_empty && text->empty())) continue;
      // Copying a whole struct would cause a store-forwarding stall.
      Capture& capture = captures.emplace_back();
      capture.text = {text->data(), text->size()};
      capture.group = group;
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

std::shared_ptr<const FieldSelector> match_selector(const FieldContext& context) {
  return std::make_shared<MatchSelector>(context, read_pattern_syntax(*context.options.match));
}

}  // namespace untwist
