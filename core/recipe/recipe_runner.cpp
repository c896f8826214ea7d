#include "core/recipe/recipe_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/recipe/accent_check.hpp"
#include "core/recipe/missing_step.hpp"

namespace untwist {

RecipeRunner::RecipeRunner(std::shared_ptr<const Recipe> recipe) : recipe_(std::move(recipe)) {
  may_break_lines_ = recipe_->direction == Direction::encode && !recipe_->on_fields &&
                     recipe_->unit() != Unit::file && recipe_->has_byte_code() &&
                     recipe_->outer_code()->cipher->takes_whole_input();
  const std::size_t count = recipe_->steps.size();
  stages_.reserve(count);
  for (std::size_t order = 0; order < count; ++order) {
    const std::size_t index = recipe_->index_at(order);
    stages_.push_back({&recipe_->steps[index], TextMapper(recipe_->rules_for(index))});
  }
  for (std::size_t index = 0; index < count; ++index) {
    Stage& stage = stages_[recipe_->index_at(index)];
    if (!stage.step->record_keys) continue;
    stage.key_cache.emplace(stage.step->record_keys);
    stage.key_index = keys_per_message_++;
  }
}

bool RecipeRunner::apply(const Input& input, Buffer& out) {
  input_ = input;
  has_key_warnings_ = false;
  irreversible_.clear();
  if (stages_.size() == 1) return run(stages_[0], input.messages, out);
  Messages texts = run_stages(stages_.size() - 1);
  // The last step can usually write straight to `out`.
  if (!has_failed_ && recipe_->unit() != Unit::paragraph) {
    const bool all_good = run(stages_.back(), texts, out);
    for (std::size_t i = 0; Message & message : input.messages.list) {
      message.result_size = texts.list[i].result_size;
      failed_stages_[i++] = stages_.size() - 1;
    }
    return all_good;
  }
  const std::span<const Message> results = run_stage(stages_.size() - 1, texts).list;
  bool all_good = true;
  for (std::size_t i = 0; Message & message : input.messages.list) {
    const std::size_t start = out.size();
    out.append_padded(is_copied(message) ? message.text : results[i].text);
    all_good &= end_result(message, failed_stages_[i++] == kNoStage, start, out);
  }
  return all_good;
}

bool RecipeRunner::may_be_irreversible() const {
  return recipe_->direction == Direction::encode && may_have_accents(*recipe_->steps[0].key);
}

bool RecipeRunner::may_be_irreversible(std::string_view text) const {
  return may_be_irreversible() && has_accent_of(*recipe_->steps[0].key, text);
}

bool RecipeRunner::run(Stage& stage, const Messages& texts, Buffer& out) {
  const std::size_t start = out.size();
  const bool all_good = transform(stage, texts, out);
  if (recipe_->direction == Direction::encode)
    check_accents(stage, texts, out.view().substr(start));
  if (may_break_lines_ && &stage == &stages_.back()) check_lines(texts, out.view().substr(start));
  return all_good;
}

void RecipeRunner::check_lines(const Messages& texts, std::string_view results) {
  for (std::size_t i = 0; i < texts.list.size(); ++i) {
    const std::string_view result = take_result(texts.list[i], results);
    const bool is_one_line = recipe_->exact ? result.find('\n') == std::string_view::npos
                                            : std::ranges::none_of(result, is_line_end) &&
                                                  !result.starts_with(kByteOrderMark);
    if (is_one_line) continue;
    irreversible_.try_emplace(
        i, Irreversible{0, fmt::format("the ciphertext has a line ending or a byte-order mark, so "
                                       "it cannot be decoded as one line; give the first step {}",
                                       parameter::unit.ref("file"))});
  }
}

void RecipeRunner::check_accents(const Stage& stage, const Messages& texts,
                                 std::string_view results) {
  const Key& key = *stage.step->key;
  // This step also composes any accent that an earlier one has left behind a different letter.
  const Stage* earlier = &stage == stages_.data() ? nullptr : &stage - 1;
  if (!has_accent_of(key, results) &&
      (earlier == nullptr || !has_accent_of(key, earlier->output.view())))
    return;
  for (std::size_t i = 0; i < texts.list.size(); ++i) {
    const std::string_view result = take_result(texts.list[i], results);
    auto accent = find_composing_accent(key, result);
    if (!accent && earlier != nullptr) accent = find_composing_accent(key, texts.list[i].text);
    if (!accent) continue;
    const std::size_t line_offset =
        stages_.size() == 1 ? std::ranges::count(result.substr(0, accent->offset), '\n') : 0;
    const std::size_t index = stage.step - recipe_->steps.data();
    irreversible_.try_emplace(i,
                              Irreversible{line_offset, recipe_->step_error(index, accent->cause)});
  }
}

bool RecipeRunner::transform(Stage& stage, const Messages& texts, Buffer& out) {
  stage.mapper.assign(texts);
  const std::size_t count = texts.list.size();
  if (count == 0) return true;
  if (!stage.key_cache)
    return stage.mapper.apply(0, count, *key_of(*stage.step)->transform, stage.state, out);
  bool all_good = true;
  KeyCache& cache = *stage.key_cache;
  const std::string_view* key_text = &input_.record_keys[stage.key_index];
  KeyCache::Found key{};
  std::string_view last_text;
  for (std::size_t i = 0, stride = keys_per_message_; i < count; ++i) {
    // All the fields of a record may share one key. Even comparing its text each time would make a
    // long record quadratic.
    const std::string_view text = key_text[i * stride];
    if (i == 0 || text.data() != last_text.data() || text.size() != last_text.size())
      key = cache.find(last_text = text);
    if (key.transform == nullptr) {
      all_good = end_result(texts.list[i], false, out.size(), out);
    } else {
      has_key_warnings_ |= !key.diagnostic.empty();
      all_good &= stage.mapper.apply(i, i + 1, *key.transform, stage.state, out);
    }
  }
  return all_good;
}

// A message that has failed goes on as an empty one, as a bad record would in a shell pipeline.
Messages RecipeRunner::run_stages(std::size_t count) {
  Messages texts = input_.messages;
  first_texts_.assign(texts.list.begin(), texts.list.end());
  if (recipe_->unit() == Unit::paragraph) {
    for (Message& text : first_texts_) {
      if (is_copied(text)) text.text = text.text.substr(0, 0);
    }
  }
  texts.list = first_texts_;
  failed_stages_.assign(texts.list.size(), kNoStage);
  has_failed_ = false;
  for (std::size_t order = 0; order < count; ++order) texts = run_stage(order, texts);
  return texts;
}

Messages RecipeRunner::run_stage(std::size_t order, const Messages& texts) {
  Stage& stage = stages_[order];
  stage.output.clear();
  stage.output.room(0);
  has_failed_ |= !run(stage, texts, stage.output);
  stage.results.resize(texts.list.size());
  std::string_view rest = stage.output.view();
  for (std::size_t i = 0; const Message& text : texts.list) {
    if (text.result_size == Message::kBad) failed_stages_[i] = std::min(failed_stages_[i], order);
    stage.results[i++] = {take_result(text, rest)};
  }
  const LineSummary summary = texts.kernels->count_lines(stage.output.view());
  return {stage.results, summary.is_ascii_without_cr(), texts.kernels,
          summary.is_ascii_lines(stage.results.size())};
}

// The blank lines between paragraphs belong to no message.
bool RecipeRunner::is_copied(const Message& message) const {
  return recipe_->unit() == Unit::paragraph && separates_paragraphs(message.text);
}

std::string RecipeRunner::why_bad(std::size_t message) {
  const std::size_t order = stages_.size() == 1 ? 0 : failed_stages_[message];
  Stage& stage = stages_[order];
  const KeyCache::Found key = stage.key_cache
                                  ? stage.key_cache->find(record_key(stage, message))
                                  : KeyCache::Found{key_of(*stage.step)->transform.get()};
  const std::size_t index = recipe_->index_at(order);
  if (key.transform == nullptr) return recipe_->step_error(index, key.diagnostic);
  std::string cause = key.transform->why_bad(stage.mapper.bad_message(message));
  const Cipher* code = order > 0 && recipe_->yields_bytes()
                           ? likely_code(stages_[order - 1].results[message].text)
                           : nullptr;
  if (code != nullptr && code != stage.step->cipher && !code->needs_key())
    cause += fmt::format("; this step's input {} {}", suggestion_of(*code),
                         code->kind == stage.step->cipher->kind ? "instead" : "before it");
  return recipe_->step_error(index, cause);
}

std::string RecipeRunner::key_warning(std::size_t message) {
  for (std::size_t order = 0; Stage & stage : stages_) {
    const std::size_t index = recipe_->index_at(order++);
    if (!stage.key_cache) continue;
    const std::string_view warning = stage.key_cache->find(record_key(stage, message)).diagnostic;
    if (!warning.empty()) return recipe_->step_error(index, warning);
  }
  return {};
}

const RecipeRunner::Stage* RecipeRunner::innermost_keyed_stage() const {
  for (std::size_t index = stages_.size(); index-- > 0;) {
    const Stage& stage = stages_[recipe_->index_at(index)];
    const Key* key = key_of(*stage.step);
    if (key != nullptr &&
        (stage.key_cache || key->spell_number != nullptr || key->options.has_key()))
      return &stage;
  }
  return nullptr;
}

bool RecipeRunner::has_varying_keys() const {
  const Stage* stage = innermost_keyed_stage();
  return stage != nullptr && (stage->key_cache || key_of(*stage->step)->spell_number != nullptr);
}

std::string RecipeRunner::key_text(std::optional<std::size_t> message) const {
  const Stage* stage = innermost_keyed_stage();
  if (stage == nullptr) return {};
  const Key& key = *key_of(*stage->step);
  if (message && stage->key_cache) return std::string(record_key(*stage, *message));
  if (message && key.spell_number != nullptr)
    return key.spell_number(input_.messages.list[*message].key);
  return std::string(key.options.key_text());
}

const Key* RecipeRunner::key_at(std::size_t order) const { return key_of(*stages_[order].step); }

bool RecipeRunner::can_skip() const {
  return std::ranges::count_if(recipe_->steps, &Step::is_stateful) <= 1;
}

std::size_t RecipeRunner::stateful_stage() const {
  return std::ranges::find_if(stages_, &Step::is_stateful, &Stage::step) - stages_.begin();
}

// The steps before the stateful one have to be run, since it is their output that moves its key.
void RecipeRunner::tally(const Input& input, Tally& sum) {
  input_ = input;
  Stage& stage = stages_[stateful_stage()];
  stage.mapper.assign(stages_.size() == 1 ? input.messages : run_stages(stateful_stage()));
  stage.step->key->transform->tally(stage.mapper.messages(), sum);
}

void RecipeRunner::skip(const Tally& sum) {
  Stage& stage = stages_[stateful_stage()];
  stage.step->key->transform->skip(sum, stage.state);
}

std::vector<CipherState> RecipeRunner::states() const {
  std::vector<CipherState> states(stages_.size());
  std::ranges::transform(stages_, states.begin(), &Stage::state);
  return states;
}

void RecipeRunner::set_states(std::vector<CipherState> states) {
  for (std::size_t order = 0; Stage & stage : stages_) stage.state = std::move(states[order++]);
}

void RecipeRunner::reset() {
  for (Stage& stage : stages_) stage.state = {};
}

}  // namespace untwist
