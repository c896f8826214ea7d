// Applies a recipe to batches of messages.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/recipe.hpp"

namespace untwist {

/// Holds the state of each step at one position in an input. Only one thread uses a runner.
///
/// Each step transforms the whole batch before the next step starts. A recipe of one step writes
/// straight to the caller's buffer, and so costs no more than its transform.
class RecipeRunner {
 public:
  struct Input {
    Messages messages;
    /// The key of the first step, if it comes from a contest input.
    const Key* contest_key = nullptr;
    /// For each message in turn, a key for each step that takes its keys from the records.
    std::span<const std::string_view> record_keys{};
  };

  /// Says why a result of `encode` would not decode to its message.
  struct Irreversible {
    std::size_t line_offset;  ///< Counted from the message's first line.
    std::string cause;
  };

  explicit RecipeRunner(std::shared_ptr<const Recipe> recipe);

  const Recipe& recipe() const { return *recipe_; }

  /// Whether a recipe of one step might find a result irreversible, for some text or for `text`.
  bool may_be_irreversible() const;
  bool may_be_irreversible(std::string_view text) const;

  /// Has the same contract as `Transform::apply`. A message is bad if any step fails on it.
  bool apply(const Input& input, Buffer& out);

  // These functions describe the last batch, whose input must still be valid.

  std::string why_bad(std::size_t message);
  /// Returns the irreversible results, by the index of their message.
  const std::map<std::size_t, Irreversible>& irreversible() const { return irreversible_; }
  bool has_key_warnings() const { return has_key_warnings_; }
  /// Returns a warning about a key that came with the message, or an empty string.
  std::string key_warning(std::size_t message);
  /// Whether the messages may differ in the key that `key_text` returns.
  bool has_varying_keys() const;
  /// Returns the key of the innermost step that has one. A key that varies needs a `message`.
  std::string key_text(std::optional<std::size_t> message) const;
  /// Returns the key and the messages of the step that runs in position `order`.
  const Key* key_at(std::size_t order) const;
  std::span<const Message> messages_at(std::size_t order) const {
    return stages_[order].mapper.messages().list;
  }

  // These functions let threads share an input, as `Transform::tally` and `skip` do.

  /// Whether at most one step has state. A second one would need the first one's real output.
  bool can_skip() const;
  void tally(const Input& input, Tally& sum);
  void skip(const Tally& sum);
  /// Returns the state of each step, in the order in which they run.
  std::vector<CipherState> states() const;
  void set_states(std::vector<CipherState> states);
  /// Returns every step to its state at the start of an input.
  void reset();

 private:
  struct Stage {
    const Step* step;
    TextMapper mapper;
    CipherState state{};
    std::optional<KeyCache> key_cache{};
    std::size_t key_index = 0;  ///< The position of its key among those of one message.
    Buffer output{};
    std::vector<Message> results{};  ///< Views of `output`, which are the next stage's input.
  };

  static constexpr std::size_t kNoStage = SIZE_MAX;

  bool run(Stage& stage, const Messages& texts, Buffer& out);
  bool transform(Stage& stage, const Messages& texts, Buffer& out);
  void check_accents(const Stage& stage, const Messages& texts, std::string_view results);
  void check_lines(const Messages& texts, std::string_view results);
  Messages run_stages(std::size_t count);
  Messages run_stage(std::size_t order, const Messages& texts);
  bool is_copied(const Message& message) const;
  const Key* key_of(const Step& step) const {
    return step.key ? step.key.get() : input_.contest_key;
  }
  std::string_view record_key(const Stage& stage, std::size_t message) const {
    return input_.record_keys[message * keys_per_message_ + stage.key_index];
  }
  const Stage* innermost_keyed_stage() const;
  std::size_t stateful_stage() const;

  std::shared_ptr<const Recipe> recipe_;
  std::vector<Stage> stages_;  ///< In the order in which they run.
  std::size_t keys_per_message_ = 0;
  bool may_break_lines_;  ///< Whether `encode` could put a line ending into a one-line record.
  Input input_{};
  std::vector<Message> first_texts_;
  std::vector<std::size_t> failed_stages_;  ///< For each bad message, the first stage that failed.
  bool has_failed_ = false;                 ///< Whether a stage has failed on any message.
  std::map<std::size_t, Irreversible> irreversible_;
  bool has_key_warnings_ = false;
};

}  // namespace untwist
