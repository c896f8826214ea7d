#include "pipeline/api/call.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

namespace untwist::api {

Executor executor_of(Workers& workers, const std::stop_token& stop) {
  return {std::bind_front(&Workers::parallel_for, &workers), stop};
}

const InputDiagnostic* first_error(const StringRunner::Outcome& outcome, Severity refused) {
  for (const InputDiagnostic& diagnostic : outcome.diagnostics) {
    if (diagnostic.severity >= refused) return &diagnostic;
  }
  return nullptr;
}

Failure failure_for(const InputDiagnostic& error) {
  return error.line == 0 ? Failure("{}", error.text)
                         : Failure("line {}: {}", error.line, error.text);
}

StringRunner::Outcome run_text(StringRunner& runner, std::string_view text,
                               const DecoderFactory& decoders, Severity refused) {
  StringRunner::Outcome outcome = runner.run(text, decoders);
  if (const InputDiagnostic* error = first_error(outcome, refused)) throw failure_for(*error);
  return outcome;
}

// Threads claim batches in order and finish each one that they claim. So when an item fails, all
// earlier items are still processed, and the first bad item is always found.
void for_each_item(Items items, Workers& workers, const std::stop_token& stop, const DoItem& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::optional<BadItem> first_bad;
  const auto note_bad = [&](const BadItem& bad) {
    next = items.count;
    const std::lock_guard lock(mutex);
    if (!first_bad || bad.item() < first_bad->item()) first_bad = bad;
  };
  const auto take_batches = [&](std::size_t thread) {
    std::size_t item = 0;
    try {
      for (item = next.fetch_add(items.batch_size); item < items.count;
           item = next.fetch_add(items.batch_size)) {
        for (const std::size_t end = std::min(item + items.batch_size, items.count); item < end;
             ++item) {
          if (stop.stop_requested()) throw Stopped();
          work(thread, item);
        }
      }
    } catch (const Failure& failure) {
      note_bad(BadItem(item, with_flags(failure.what())));
    } catch (const BadItem& bad) {
      note_bad(bad);
    }
  };
  const std::size_t batches = (items.count + items.batch_size - 1) / items.batch_size;
  workers.parallel_for(std::min(batches, workers.size()), take_batches);
  if (first_bad) throw BadItem(*first_bad);
}

}  // namespace untwist::api
