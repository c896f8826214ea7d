#include "stages/text/parts/splicer.hpp"

#include <algorithm>
#include <utility>

namespace untwist {

void Splicer::write(Batch& batch, const Label& label, Carry& carry, Watch& watch,
                    Results& results) {
  Parts& parts = batch.parts;
  results.yield.add(parts.yield);
  results.set_label(label);
  map(batch, carry);
  // In the plain layout a record is finished output, and is made in its place.
  const bool in_place = results.is_plain() && !results.listing;
  Buffer& out = in_place ? results.output : results.scratch;
  auto fault = parts.faults.begin();
  for (std::size_t i = 0; i < batch.records().size() && !results.halted; ++i) {
    const Record& record = batch.records()[i];
    if (!in_place) out.resize(0);
    if (fault != parts.faults.end() && fault->record == i) [[unlikely]] {
      results.reject_whole(with_end(record.text), record.line + fault->lines_down,
                           std::move(fault->cause));
      ++fault;
    } else if (rewrite(batch, i, out, results)) {
      if (ring_ && (has_odd_key_ || results.wants_labels())) {
        const bool has_part = parts.first(i) < parts.first(i + 1);
        tell_of_key(has_part ? parts.list[parts.first(i)].key : "", label, record.line, results);
      }
      in_place ? void(++results.records) : results.add_whole(out.view(), record.line);
    }
    if (batch.key != nullptr) watch.see_record(*batch.key, batch.messages_of(i), results);
  }
}

void Splicer::map(Batch& batch, Carry& carry) {
  const std::span<Message> messages = batch.messages();
  mapped_.resize(0);
  has_odd_key_ = false;
  if (ring_) {
    for (std::size_t i = 0; i < messages.size(); ++i) {
      const KeyRing::Found key = ring_->find(batch.parts.list[i].key);
      has_odd_key_ |= !key.remark.empty();
      map_one(messages[i], key.transform, batch.ascii, carry);
    }
  } else if (trims_ && !std::ranges::all_of(messages, is_trimmed, &Message::text)) {
    for (Message& message : messages)
      map_one(message, batch.key->transform.get(), batch.ascii, carry);
  } else if (!messages.empty()) {
    batch.key->transform->apply({messages, batch.ascii, kernels_}, carry, mapped_);
  }
  next_ = mapped_.data();
}

void Splicer::map_one(Message& message, const Transform* transform, bool ascii, Carry& carry) {
  const std::string_view whole = message.text;
  const std::size_t start = mapped_.size();
  if (trims_) message.text = trim(whole);
  if (message.text.size() < whole.size()) mapped_.append({whole.begin(), message.text.begin()});
  if (transform == nullptr || !transform->apply({{&message, 1}, ascii, kernels_}, carry, mapped_)) {
    message.result_size = Message::kBad;
    mapped_.resize(start);
    mapped_.append("\n");
  } else if (message.text.size() < whole.size()) {
    mapped_.resize(mapped_.size() - 1);
    mapped_.append({message.text.end(), whole.end()});
    message.result_size = mapped_.size() - start;
    mapped_.append("\n");
  }
}

std::string Splicer::why_bad(const Batch& batch, std::size_t part) {
  const KeyRing::Found key =
      ring_ ? ring_->find(batch.parts.list[part].key) : KeyRing::Found{batch.key->transform.get()};
  if (key.transform == nullptr) return std::string(key.remark);
  return key.transform->why_bad(batch.parts.messages[part]);
}

void Splicer::tell_of_key(std::string_view key, Label label, std::uint64_t line, Results& results) {
  label.key = key;
  results.set_label(label);
  if (key.empty() || !has_odd_key_) return;
  if (const std::string_view warning = ring_->find(key).remark; !warning.empty())
    results.note({Severity::warning, line, std::string(warning)});
}

[[gnu::always_inline]] inline bool Splicer::rewrite(Batch& batch, std::size_t i, Buffer& out,
                                                    Results& results) {
  const Parts& parts = batch.parts;
  const Record& record = batch.records()[i];
  const std::size_t start = out.size();
  const char* copied = record.text.data();
  std::optional<std::size_t> bad;
  Placed outcome;
  for (std::size_t k = parts.first(i); k < parts.first(i + 1); ++k) {
    const Message& message = parts.messages[k];
    const Part& part = parts.list[k];
    const bool good = message.result_size != Message::kBad;
    const std::string_view result(next_, good ? message.result_size : 0);
    next_ += result.size() + 1;
    if (!outcome.stands) continue;
    if (!good) [[unlikely]] {
      bad = k;
      outcome.stands = false;
      continue;
    }
    out.append_padded({std::exchange(copied, part.place.end()), part.place.begin()});
    const Placed placed = batch.picker->put(record, part, result, out);
    if (!placed.remark.empty()) outcome = placed;
  }
  if (!outcome.stands) [[unlikely]] {
    out.resize(start);
    std::string cause(outcome.remark);
    if (bad && results.wants_causes()) cause = why_bad(batch, *bad);
    results.reject_whole(with_end(record.text), record.line, std::move(cause));
    return false;
  }
  if (!outcome.remark.empty()) [[unlikely]]
    results.note({.severity = Severity::warning,
                  .line = record.line,
                  .text = std::string(outcome.remark),
                  .once = true});
  out.append_padded({copied, with_end(record.text).end()});
  return true;
}

}  // namespace untwist
