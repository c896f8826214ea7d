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
      in_place ? void(++results.records) : results.add_whole(out.view(), record.line);
    }
    if (batch.key != nullptr) watch.see_record(*batch.key, batch.messages_of(i), results);
  }
}

void Splicer::map(Batch& batch, Carry& carry) {
  const std::span<Message> messages = batch.messages();
  mapped_.resize(0);
  if (trims_ && !std::ranges::all_of(messages, is_trimmed, &Message::text)) {
    for (Message& message : messages) map_one(message, *batch.key->transform, batch.ascii, carry);
  } else if (!messages.empty()) {
    batch.key->transform->apply({messages, batch.ascii, kernels_}, carry, mapped_);
  }
  next_ = mapped_.data();
}

void Splicer::map_one(Message& message, const Transform& transform, bool ascii, Carry& carry) {
  const std::string_view whole = message.text;
  const std::size_t start = mapped_.size();
  if (trims_) message.text = trim(whole);
  if (message.text.size() < whole.size()) mapped_.append({whole.begin(), message.text.begin()});
  if (!transform.apply({{&message, 1}, ascii, kernels_}, carry, mapped_)) {
    mapped_.resize(start);
    mapped_.append("\n");
  } else if (message.text.size() < whole.size()) {
    mapped_.resize(mapped_.size() - 1);
    mapped_.append({message.text.end(), whole.end()});
    message.result_size = mapped_.size() - start;
    mapped_.append("\n");
  }
}

[[gnu::always_inline]] inline bool Splicer::rewrite(Batch& batch, std::size_t i, Buffer& out,
                                                    Results& results) {
  const Parts& parts = batch.parts;
  const Record& record = batch.records()[i];
  const std::size_t start = out.size();
  const char* copied = record.text.data();
  const Message* bad = nullptr;
  Placed outcome;
  for (std::size_t k = parts.first(i); k < parts.first(i + 1); ++k) {
    const Message& message = parts.messages[k];
    const Part& part = parts.list[k];
    const bool good = message.result_size != Message::kBad;
    const std::string_view result(next_, good ? message.result_size : 0);
    next_ += result.size() + 1;
    if (!outcome.stands) continue;
    if (!good) [[unlikely]] {
      bad = &message;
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
    if (bad != nullptr && results.wants_causes()) cause = batch.key->transform->why_bad(*bad);
    results.reject_whole(with_end(record.text), record.line, std::move(cause));
    return false;
  }
  out.append_padded({copied, with_end(record.text).end()});
  return true;
}

}  // namespace untwist
