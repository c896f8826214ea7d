#include "stages/decode/field_rewriter.hpp"

#include <algorithm>
#include <utility>

namespace untwist {

void FieldRewriter::write(Batch& batch, RecipeRunner* runner, const CrackResult* cracked,
                          Results& results) {
  SelectedFields& fields = batch.fields;
  results.match_stats.add(fields.match_stats);
  const bool has_labels = runner != nullptr && results.wants_labels();
  const bool has_own_labels = has_labels && runner->has_varying_keys();
  const bool has_key_warnings = runner != nullptr && runner->has_key_warnings();
  const bool has_irreversible = runner != nullptr && !runner->irreversible().empty();
  results.set_label({has_labels ? runner->key_text(std::nullopt) : "", cracked});
  mark_ends(batch);
  // In the plain layout a record needs no further formatting, so it is built directly in the output
  // buffer.
  const bool in_place = results.is_plain() && !results.listing;
  Buffer& out = in_place ? results.output : results.scratch;
  auto fault = fields.faults.begin();
  const std::size_t count = batch.records().size();
  for (std::size_t i = 0; i < count && !results.halted; ++i) {
    if (in_place && !has_key_warnings && !has_irreversible) {
      const std::size_t end = fault == fields.faults.end() ? count : fault->record;
      std::size_t run = copy_plain(batch, i, end, out);
      if (i + run < end) run += copy_escaped(batch, i + run, end, out);
      results.records += run;
      i += run;
      if (i == count) break;
    }
    const Record& record = batch.records()[i];
    if (!in_place) out.resize(0);
    const std::size_t start = out.size();
    if (fault != fields.faults.end() && fault->record == i) [[unlikely]] {
      results.reject_verbatim(with_end(record.text), record.line + fault->line_offset,
                              std::move(fault->cause));
      ++fault;
    } else if (rewrite(batch, i, runner, out, results)) {
      const auto first =
          fields.first(i) < fields.first(i + 1) ? std::optional(fields.first(i)) : std::nullopt;
      if (has_own_labels) results.set_label({runner->key_text(first), cracked});
      const std::string warning = has_key_warnings && first ? runner->key_warning(*first) : "";
      if (!warning.empty()) results.report({Severity::warning, record.line, warning});
      in_place ? void(++results.records) : results.add_verbatim(out.view(), record.line);
      if (first) check_reversible(batch, i, *runner, out.view().substr(start), results);
    }
  }
  mapped_.clear();
  has_bitmap_ = false;
  if (starts_.size() > 1 << 16) starts_ = std::vector<std::size_t>();
}

// Prepares the results so that a single scan for a non-plain character (one that may need quoting
// or escaping) finds every result that cannot be copied as it is. The LF separator, which stops
// that scan, is kept only after results that need the slow path for another reason. The other
// separators are replaced with a letter.
void FieldRewriter::mark_ends(const Batch& batch) {
  const auto is_plain_end = [&table = batch.field_selector->plain().at_ends](char c) {
    return table[static_cast<std::uint8_t>(c)];
  };
  char* const results = mapped_.data();
  starts_.resize(batch.fields.messages.size() + 1);
  std::size_t* start = starts_.data();
  std::size_t at = 0;
  for (const Field* field = batch.fields.list.data();
       const Message& message : batch.fields.messages) {
    const std::size_t size = message.result_size == Message::kBad ? 0 : message.result_size;
    if (size > 0 && !field->needs_full_check && is_plain_end(results[at]) &&
        is_plain_end(results[at + size - 1]))
      results[at + size] = 'a';
    *++start = at += size + 1;
    ++field;
  }
}

std::size_t FieldRewriter::copy_plain(const Batch& batch, std::size_t i, std::size_t end,
                                      Buffer& out) const {
  const SelectedFields& fields = batch.fields;
  end = std::min(end, batch.end_of_run(i));
  const std::size_t* const starts = starts_.data();
  const char* const results = mapped_.view().data();
  const std::size_t first = fields.first(i);
  const std::size_t plain_end =
      starts[first] +
      kernels_->span(batch.field_selector->plain().anywhere,
                     {results + starts[first], results + starts[fields.first(end)]});
  std::size_t last = plain_end == starts[fields.first(end)] ? end : i;
  while (last < end && starts[fields.first(last + 1)] <= plain_end) ++last;
  if (last == i) return 0;

  // The text between two fields is copied in one piece, even if it spans records.
  const std::string_view text = batch.text_of(i, last);
  const char* copied = text.begin();
  char* to = out.room(text.size() + (plain_end - starts[first]));
  const Field* const list = fields.list.data();
  for (std::size_t k = first, stop = fields.first(last); k < stop; ++k) {
    const std::string_view place = list[k].place;
    to = copy_padded<48>({std::exchange(copied, place.end()), place.begin()}, to);
    to = copy_padded<128>({results + starts[k], results + starts[k + 1] - 1}, to);
  }
  out.resize(copy_padded<64>({copied, text.end()}, to) - out.data());
  return last - i;
}

std::size_t FieldRewriter::copy_escaped(const Batch& batch, std::size_t i, std::size_t end,
                                        Buffer& out) {
  const SelectedFields& fields = batch.fields;
  if (fields.first(i) == fields.first(i + 1) || !fields.list[fields.first(i)].allows_escapes)
    return 0;
  if (!std::exchange(has_bitmap_, true))
    not_plain_.cover_outside(batch.field_selector->plain().anywhere, mapped_.view());
  end = std::min(end, batch.end_of_run(i));
  char* done = out.room(batch.text_of(i, end).size() +
                        2 * (starts_[fields.first(end)] - starts_[fields.first(i)]));
  std::size_t last = i;
  for (; last < end; ++last) {
    const std::string_view text = with_end(batch.records()[last].text);
    const char* copied = text.begin();
    char* to = done;
    for (std::size_t k = fields.first(last); k < fields.first(last + 1) && to != nullptr; ++k) {
      const std::string_view place = fields.list[k].place;
      to = copy_padded<48>({std::exchange(copied, place.end()), place.begin()}, to);
      to = copy_escaped_result(batch, k, to);
    }
    if (to == nullptr) break;
    done = copy_padded<48>({copied, text.end()}, to);
  }
  out.resize(done - out.data());
  return last - i;
}

char* FieldRewriter::copy_escaped_result(const Batch& batch, std::size_t k, char* to) const {
  const char* from = mapped_.view().data() + starts_[k];
  const char* const end = mapped_.view().data() + starts_[k + 1] - 1;
  if (*end == kSeparator) return nullptr;  // See `mark_ends`.
  for (const auto& escapes = batch.field_selector->plain().escapes;;) {
    const char* const found = not_plain_.find(from, end);
    to = copy_padded<64>({from, found}, to);
    if (found == end) return to;
    const std::string_view escape = escapes[static_cast<std::uint8_t>(*found)];
    if (escape.empty() || !batch.fields.list[k].allows_escapes) return nullptr;
    to[0] = escape.front();
    to[1] = escape.back();
    to += escape.size();
    from = found + 1;
  }
}

bool FieldRewriter::rewrite(Batch& batch, std::size_t i, RecipeRunner* runner, Buffer& out,
                            Results& results) {
  const SelectedFields& fields = batch.fields;
  const Record& record = batch.records()[i];
  const std::size_t start = out.size();
  offsets_.clear();
  const auto reject = [&](std::string cause) {
    out.resize(start);
    results.reject_verbatim(with_end(record.text), record.line, std::move(cause));
    return false;
  };
  const char* copied = record.text.data();
  std::string warning;
  for (std::size_t k = fields.first(i); k < fields.first(i + 1); ++k) {
    const Field& field = fields.list[k];
    const std::size_t size = fields.messages[k].result_size;
    if (size == Message::kBad) return reject(results.wants_causes() ? runner->why_bad(k) : "");
    out.append_padded({std::exchange(copied, field.place.end()), field.place.begin()});
    offsets_.push_back(out.size() - start);
    const std::string_view result(mapped_.data() + starts_[k], size);
    Placement placed = batch.field_selector->put(record, field, result, out);
    if (!placed.fits) return reject(std::move(placed.diagnostic));
    if (runner->recipe().yields_bytes()) results.warn_unless_utf8(result, record.line);
    if (!placed.diagnostic.empty()) warning = std::move(placed.diagnostic);
  }
  out.append_padded({copied, with_end(record.text).end()});
  if (!warning.empty())
    results.report({.severity = Severity::warning,
                    .line = record.line,
                    .text = std::move(warning),
                    .once = true});
  return true;
}

void FieldRewriter::check_reversible(const Batch& batch, std::size_t i, const RecipeRunner& runner,
                                     std::string_view rewritten, Results& results) {
  const Record& record = batch.records()[i];
  const auto found = runner.irreversible().lower_bound(batch.fields.first(i));
  if (found != runner.irreversible().end() && found->first < batch.fields.first(i + 1)) {
    results.report_irreversible(without_cr(record.text), record.line, found->second.cause);
  } else if (batch.field_selector->needs_reselection() && !is_selected_again(batch, i, rewritten)) {
    results.report_irreversible(
        without_cr(record.text), record.line,
        "the pattern would not match this line's ciphertext in the same places, so it cannot be "
        "decoded; use a pattern that matches every character that the cipher can write");
  }
}

bool FieldRewriter::is_selected_again(const Batch& batch, std::size_t i,
                                      std::string_view rewritten) {
  if (!reselected_) reselected_ = std::make_unique<Batch>();
  rewritten.remove_suffix(1);
  reselected_->clear();
  reselected_->add({rewritten, 0}, {rewritten});
  batch.field_selector->select(*reselected_);

  const SelectedFields& found = reselected_->fields;
  if (found.list.size() != offsets_.size()) return false;
  const std::size_t first = batch.fields.first(i);
  for (std::size_t k = 0; k < offsets_.size(); ++k) {
    const std::string_view place = found.list[k].place;
    if (place.data() != rewritten.data() + offsets_[k] ||
        place.size() != batch.fields.messages[first + k].result_size)
      return false;
  }
  const std::size_t keys_per_field = found.keys.size() / found.list.size();
  return std::ranges::equal(
      found.keys, std::span(batch.fields.keys).subspan(first * keys_per_field, found.keys.size()));
}

}  // namespace untwist
