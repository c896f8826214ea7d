#include "pipeline/api/share.hpp"

#include <utility>

#include "stages/read/text_source.hpp"

namespace untwist::api {
namespace {

/// Every text starts at line 1, so random keys would be the same for all if the seed were.
DecoderFactory own_decoders(const Mapping& mapping, std::size_t item, std::string_view key) {
  CipherOptions cipher = mapping.cipher;
  if (mapping.has_own_keys) cipher.key_of(mapping.keyed_step)[parameter::key] = key;
  RandomKeyOptions& random = cipher.random_keys;
  if (random.wanted) random.seed = random.seed.value_or(0) + (std::uint64_t{item} << 32);
  return choose_decoder(cipher, best_kernels());
}

}  // namespace

std::string_view Share::map(std::size_t item, std::string_view text, std::string_view key) {
  const auto result = short_cut(item, text, key);
  return result ? keep(*result) : keep(pass(item, text, key));
}

std::string Share::map_only(std::string_view text) {
  const auto result = short_cut(0, text, "");
  return result ? std::string(*result) : pass(0, text, "");
}

std::optional<std::string_view> Share::short_cut(std::size_t item, std::string_view text,
                                                 std::string_view key) {
  return item < mapping_->watched ? std::nullopt : bare_lines_.map(text, key);
}

std::string Share::pass(std::size_t item, std::string_view text, std::string_view key) {
  const Mapping& mapping = *mapping_;
  // A cell that was changed, lest it be run as a formula, is worth a warning in any row.
  const bool heeds_warnings =
      item < mapping.watched || (mapping.cipher.fields.csv_field && !warning_);
  const Pass through{mapping.options, {.fail_fast = true, .quiet = !heeds_warnings}, mapping.texts};
  Outcome outcome = mapping.has_own_keys || mapping.cipher.random_keys.wanted
                        ? through(text, own_decoders(mapping, item, key))
                        : through(text, mapping.decoders);
  outcome.refuse_from(Severity::record_error);
  match_stats_.add(outcome.match_stats);
  if (!warning_ && !mapping.options->exact && has_signature(text))
    warning_ = {item, "the text was unpacked or converted, as a file is; --exact keeps every byte"};
  if (!warning_ && !outcome.diagnostics.empty())
    warning_ = {item, outcome.diagnostics.front().text};
  return std::move(outcome.text);
}

std::string_view Share::keep(std::string_view result) {
  if (result.empty()) return "";
  char* place = static_cast<char*>(memory_.allocate(result.size(), 1));
  return {place, result.copy(place, result.size())};
}

}  // namespace untwist::api
