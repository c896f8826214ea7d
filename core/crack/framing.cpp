#include "core/crack/framing.hpp"

#include <algorithm>
#include <utility>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/stepping.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

std::vector<Unit> possible_units(const SearchContext& context, const Node& node) {
  const SearchOptions& options = context.options;
  if (options.known[parameter::unit]) return {options.known.unit()};
  std::vector<Unit> units{Unit::line};
  if (options.only_lines || node.separates_records || !context.cipher->takes(parameter::unit))
    return units;
  if (const auto unit = node.reordered_by()) return {*unit};
  const std::size_t lines = count_messages(node.wide_sample(), Unit::line);
  const std::size_t paragraphs = count_messages(node.wide_sample(), Unit::paragraph);
  if (lines > 1) units.push_back(Unit::file);
  if (paragraphs > 1 && paragraphs < lines) units.push_back(Unit::paragraph);
  return units;
}

}  // namespace

std::vector<Framing> possible_framings(const SearchContext& context, const Node& node) {
  const KeyOptions& known = context.options.known;
  std::vector<Framing> framings;
  for (const Unit unit : possible_units(context, node)) {
    Framing framing{known, unit, 0};
    if (unit != Unit::line && !known[parameter::unit]) {
      framing.options.choose(parameter::unit, unit);
      ++framing.bits;
    }
    framings.push_back(framing);
    if (known[parameter::move] || !context.cipher->takes(parameter::move)) continue;
    ++framing.bits;
    for (const Move move : {Move::letters, Move::all}) {
      framing.options.choose(parameter::move, move);
      framings.push_back(framing);
    }
  }
  return framings;
}

std::optional<ByteMessages> byte_messages(const SearchContext& context, const Node& node) {
  const SearchOptions& options = context.options;
  ByteMessages found{{options.known}};
  found.framing.options[parameter::unit].reset();
  if (node.bytes) {
    found.list.assign(node.bytes->begin(), node.bytes->end());
  } else if (!node.layers.empty() || (context.cipher->writes_several_lines && options.only_lines)) {
    return std::nullopt;
  } else if (context.cipher->writes_several_lines) {
    found.list = {node.text};
  } else {
    // The input was read as lines, so the bytes of its line endings are no longer known.
    if (options.known.unit() != Unit::line) return std::nullopt;
    if (!options.on_fields) found.framing.options.choose(parameter::unit, Unit::line);
    found.list = split_lines(node.text);
  }
  return found;
}

std::optional<Framing> framing_in_groups(const Task& task, std::size_t size) {
  const Node& node = task.node;
  const auto is_whole = [size](std::string_view message) {
    return std::ranges::count_if(message, is_letter) % size == 0;
  };
  for (Framing& framing : possible_framings(task.context, node)) {
    if (std::ranges::all_of(messages_in(node.wide_sample(), framing.unit), is_whole))
      return std::move(framing);
  }
  return std::nullopt;
}

std::vector<std::uint8_t> letters_in_groups(std::string_view text, std::size_t size,
                                            std::size_t max_groups) {
  std::vector<std::uint8_t> letters;
  for (std::size_t at = 0; at < text.size() && letters.size() < size * max_groups; ++at) {
    if (is_letter(text[at])) letters.push_back(to_lower(text[at]) - 'a');
  }
  letters.resize(letters.size() / size * size);
  return letters;
}

std::shared_ptr<const Key> make_key(const SearchContext& context, KeyOptions options,
                                    std::string text) {
  if (!text.empty()) options[parameter::key] = std::move(text);
  // As in `decode`, the default for `restart` depends on whether the messages are fields.
  const bool uses_default =
      context.cipher->takes(parameter::restart) && !options[parameter::restart];
  if (uses_default) options.choose(parameter::restart, usual_restart(context.options));
  const auto key = std::make_shared<Key>(context.cipher->key(options, Direction::decode));
  if (uses_default) key->options[parameter::restart].reset();
  return key;
}

double offer_key(const Task& task, const Framing& framing, FoundKey found) {
  const SearchContext& context = task.context;
  const auto key = make_key(context, framing.options, std::move(found.text));
  const Node& node = task.node;
  const std::string_view lines = framing.needs_whole_lines ? node.sample_lines() : node.sample();
  TextMapper messages(framing.unit == Unit::line ? lines : node.wide_sample(), *context.kernels,
                      framing.unit);
  return task.offer({key, framing.bits + found.bits, std::move(found.uncertainty)},
                    messages.map(*key->transform));
}

}  // namespace untwist
