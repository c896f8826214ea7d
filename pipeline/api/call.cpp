#include "pipeline/api/call.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

namespace untwist::api {

Totals run_job(JobOptions options, DecoderFactory decoders, Report report,
               const std::stop_token& stop, OnCracked on_cracked) {
  Job job(std::move(options), std::move(decoders), std::move(report), std::move(on_cracked));
  const std::stop_callback pass_on(stop, [&job] { job.stop().request(); });
  const Totals totals = job.run();
  if (stop.stop_requested()) throw Stopped();
  return totals;
}

// Runs are taken in order and finished, so when one fails, all earlier ones are in good hands.
void for_each_item(Items items, Workers& workers, const std::stop_token& stop, const DoItem& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::optional<BadItem> first_bad;
  const auto take_runs = [&](std::size_t thread) {
    std::size_t item = 0;
    try {
      for (item = next.fetch_add(items.at_a_time); item < items.count;
           item = next.fetch_add(items.at_a_time)) {
        for (const std::size_t end = std::min(item + items.at_a_time, items.count); item < end;
             ++item) {
          if (stop.stop_requested()) throw Stopped();
          work(thread, item);
        }
      }
    } catch (const Failure& failure) {
      next = items.count;
      const std::lock_guard lock(mutex);
      if (!first_bad || item < first_bad->item())
        first_bad.emplace(item, with_flags(failure.what()));
    }
  };
  const std::size_t runs = (items.count + items.at_a_time - 1) / items.at_a_time;
  workers.share(std::min(runs, workers.size()), take_runs);
  if (first_bad) throw BadItem(*first_bad);
}

}  // namespace untwist::api
