// One thread's share of the texts that a call decodes or encodes.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/api/bare_line.hpp"
#include "pipeline/api/pass.hpp"

namespace untwist::api {

/// What is the same for all threads.
struct Mapping {
  const Options* options;
  CipherOptions cipher;
  DecoderFactory decoders;  ///< If each text has its own key, they stand for all.
  bool has_own_keys;
  std::size_t keyed_step;  ///< The step that those keys are for.
  std::size_t texts;
  std::size_t watched;  ///< So many of the first may bring the warnings of an input's first lines.
};

/// It owns the memory of its results. Only that may be used once the mapping has gone.
class Share {
 public:
  struct Warning {
    std::size_t item;
    std::string text;
  };

  explicit Share(const Mapping& mapping)
      : mapping_(&mapping), bare_lines_(mapping.cipher, mapping.has_own_keys) {}

  /// Takes items in rising order. Throws `Failure` for a bad text or key.
  std::string_view map(std::size_t item, std::string_view text, std::string_view key);
  /// The same for a call's only text, whose result may be long and so is handed over.
  std::string map_only(std::string_view text);

  const MatchStats& match_stats() const { return match_stats_; }
  const std::optional<Warning>& first_warning() const { return warning_; }

 private:
  std::optional<std::string_view> short_cut(std::size_t item, std::string_view text,
                                            std::string_view key);
  std::string pass(std::size_t item, std::string_view text, std::string_view key);
  std::string_view keep(std::string_view result);

  const Mapping* mapping_;
  BareLines bare_lines_;
  MatchStats match_stats_;
  std::optional<Warning> warning_;
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
};

}  // namespace untwist::api
