// One thread takes a chunk through all its stages, so that the chunk stays in that core's cache. A
// chunk that reaches an ordered stage before its turn is parked in a reorder buffer, and the thread
// that later admits it takes over its processing.
//
// One lock guards all of a strand's bookkeeping. `reserve` is the only stage that runs under it.

#include "pipeline/engine/scheduler.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

#include "pipeline/engine/chunk_pool.hpp"
#include "pipeline/engine/reorder_buffer.hpp"
#include "stages/system/thread.hpp"

namespace untwist {
namespace {

using Lock = std::unique_lock<std::mutex>;

/// A flow and the state of its chunks.
struct Lane {
  std::unique_ptr<Flow> flow;
  ReorderBuffer assembling{};
  ReorderBuffer writing{};
  std::uint64_t claimed = 0;    ///< The number of chunks taken from the pool so far.
  std::size_t under_way = 0;    ///< The number of claimed chunks not yet back in the pool.
  bool fetching = false;        ///< A thread is in `fetch`.
  bool exhausted = false;       ///< No more chunks are to be claimed.
  bool assembled_last = false;  ///< Any further chunks that reach `assemble` are discarded.
  bool closing = false;         ///< A thread is in `close`, and will then remove the lane.
};

/// The most lanes that the descriptor limit allows. Each lane may keep an input and an output open.
std::size_t most_lanes() {
  constexpr rlim_t kSpare = 16;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return (std::max(limit.rlim_cur, kSpare + 2) - kSpare) / 2;
}

/// Schedules the flows of one strand.
class Scheduler {
 public:
  Scheduler(const NextFlow& next_flow, std::size_t strands, Workers& workers, Stop& stop)
      : next_flow_(next_flow), workers_(workers), stop_(stop), chunks_(workers.size(), strands) {}

  void run() {
    guarded([&](Lock& lock) { read_live_lanes(lock); });
  }

  /// Call this only after the workers have shut down.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  /// Runs `work` under the lock. If it throws, records the exception and requests a stop.
  template <typename Work>
  void guarded(Work work) {
    Lock lock(mutex_);
    try {
      if (!stop_.requested()) work(lock);
    } catch (...) {
      if (!lock) lock.lock();
      if (!stop_.requested()) failure_ = std::current_exception();
      stop_.request();
    }
    if (stop_.requested()) caller_.notify_one();
  }

  static void unlocked(Lock& lock, Lane& lane, void (Flow::*stage)(Chunk&), Chunk& chunk) {
    lock.unlock();
    (*lane.flow.*stage)(chunk);
    lock.lock();
  }

  // Finding work.

  bool is_oldest(const Lane& lane) const { return &lane == &lanes_.front(); }

  /// The oldest lane may always have one chunk, even over budget. Otherwise the parked chunks of
  /// later lanes could starve it.
  bool is_readable(const Lane& lane) const {
    if (lane.fetching || lane.exhausted) return false;
    if (!is_oldest(lane)) return !lane.flow->is_live() && chunks_.is_half_free();
    return chunks_.has_room() || lane.under_way == 0;
  }

  /// Returns the oldest lane that a worker can read from. Opens a new lane only if there is none.
  Lane* find_lane() {
    for (Lane& lane : lanes_) {
      if (lane.flow->is_live()) return nullptr;
      if (is_readable(lane)) return &lane;
    }
    const bool room = lanes_.empty() || (lanes_.size() < most_lanes_ && chunks_.is_half_free());
    if (!room || no_more_flows_) return nullptr;
    std::unique_ptr<Flow> flow = next_flow_();
    no_more_flows_ = !flow;
    if (flow) lanes_.push_back({std::move(flow)});
    return find_lane();
  }

  /// Must be called after every state change that may have created work or finished it.
  void schedule_work() {
    if (find_lane() != nullptr && pullers_ < workers_.size()) {
      ++pullers_;
      post([this](Lock& lock) { pull(lock); });
    }
    if (lanes_.empty() || lanes_.front().flow->is_live()) caller_.notify_one();
  }

  template <typename Work>
  void post(Work work) {
    workers_.post([this, work] { guarded(work); });
  }

  // Reading.

  Chunk& read(Lock& lock, Lane& lane) {
    Chunk& chunk = chunks_.take(lane.claimed++);
    ++lane.under_way;
    lane.fetching = !lane.flow->reserve(chunk);
    schedule_work();
    if (lane.fetching) {
      unlocked(lock, lane, &Flow::fetch, chunk);
      lane.fetching = false;
      lane.exhausted |= chunk.ending != Ending::more;
    }
    return chunk;
  }

  /// A thread-pool task that reads and processes chunks. It requeues itself instead of looping, so
  /// that chunks already posted to the pool are processed first.
  void pull(Lock& lock) {
    while (Lane* lane = stop_.requested() ? nullptr : find_lane()) {
      Chunk& chunk = read(lock, *lane);
      if (!chunk.reserved && !lane->exhausted && pullers_ < workers_.size()) {
        // A sequential source, such as a decompressor, is the bottleneck. So while another worker
        // is idle, this thread keeps reading and posts the chunk to the pool.
        post([this, lane, &chunk](Lock& held) { carry(held, *lane, chunk); });
        continue;
      }
      carry(lock, *lane, chunk);
      workers_.defer([this] { guarded([this](Lock& held) { pull(held); }); });
      return;
    }
    --pullers_;
  }

  /// Runs on the thread that called `run`. It assembles each chunk before it reads the next, so it
  /// never blocks on input that is no longer needed. If the input has paused, it also decodes and
  /// writes the chunk, which saves the latency of waking a worker.
  void read_live_lanes(Lock& lock) {
    for (schedule_work(); !stop_.requested() && !lanes_.empty();) {
      Lane& lane = lanes_.front();
      if (!lane.flow->is_live() || !is_readable(lane)) {
        caller_.wait(lock);
        continue;
      }
      Chunk& chunk = read(lock, lane);
      if (!scan_and_assemble(lock, lane, chunk)) continue;
      if (chunk.paused) {
        decode_and_write(lock, lane, chunk);
      } else {
        post_decode(lane, chunk);
      }
    }
  }

  // Processing a chunk.

  void carry(Lock& lock, Lane& lane, Chunk& chunk) {
    if (scan_and_assemble(lock, lane, chunk)) decode_and_write(lock, lane, chunk);
  }

  void post_decode(Lane& lane, Chunk& chunk) {
    post([this, &lane, &chunk](Lock& lock) { decode_and_write(lock, lane, chunk); });
  }

  /// Returns false if the chunk was parked or dropped.
  bool scan_and_assemble(Lock& lock, Lane& lane, Chunk& chunk) {
    unlocked(lock, lane, &Flow::scan, chunk);
    lane.assembling.park(chunk);
    bool assembled = false;
    while (Chunk* next = lane.assembling.admit()) {
      if (lane.assembled_last) {
        lane.assembling.leave();
        release(lane, *next);
        continue;
      }
      unlocked(lock, lane, &Flow::assemble, *next);
      lane.assembling.leave();
      lane.assembled_last = next->last;
      lane.exhausted |= next->last;
      chunks_.weigh(*next);
      if (next == &chunk) assembled = true;
      if (next != &chunk) post_decode(lane, *next);
    }
    if (!assembled && lane.assembled_last) write_in_turn(lock, &lane);
    return assembled;
  }

  void decode_and_write(Lock& lock, Lane& lane, Chunk& chunk) {
    unlocked(lock, lane, &Flow::decode, chunk);
    chunks_.weigh(chunk);
    lane.writing.park(chunk);
    write_in_turn(lock, &lane);
  }

  /// Writes the chunks of `lane` that are next in order. If that finishes the lane, continues with
  /// the oldest remaining lane.
  void write_in_turn(Lock& lock, Lane* lane) {
    while (lane != nullptr && !stop_.requested()) {
      const Chunk* due = lane->writing.due();
      if (due != nullptr && (is_oldest(*lane) || lane->flow->may_overtake(*due))) {
        Chunk& chunk = *lane->writing.admit();
        unlocked(lock, *lane, &Flow::write, chunk);
        lane->writing.leave();
        release(*lane, chunk);
      } else if (lane->assembled_last && lane->under_way == 0 && !lane->closing) {
        lane = retire(lock, *lane);
      } else {
        break;
      }
    }
  }

  void release(Lane& lane, Chunk& chunk) {
    chunks_.give_back(chunk);
    --lane.under_way;
    schedule_work();
  }

  Lane* retire(Lock& lock, Lane& lane) {
    lane.closing = true;
    lock.unlock();
    lane.flow->close();
    lock.lock();
    lanes_.remove_if([&](const Lane& other) { return &other == &lane; });
    schedule_work();
    return lanes_.empty() ? nullptr : &lanes_.front();
  }

  const NextFlow& next_flow_;
  Workers& workers_;
  Stop& stop_;
  const std::size_t most_lanes_ = most_lanes();

  std::mutex mutex_;
  std::condition_variable caller_;  ///< Wakes the thread in `run`.
  std::list<Lane> lanes_;           ///< The unfinished lanes, oldest first.
  ChunkPool chunks_;
  bool no_more_flows_ = false;
  std::size_t pullers_ = 0;  ///< The number of `pull` tasks that are running or queued.
  std::exception_ptr failure_;
};

}  // namespace

void run_flows(std::span<const NextFlow> strands, Workers& workers, Stop& stop) {
  std::list<Scheduler> schedulers;
  for (const NextFlow& strand : strands)
    schedulers.emplace_back(strand, strands.size(), workers, stop);
  std::vector<std::jthread> readers;
  readers.reserve(strands.size());
  std::exception_ptr failure;
  try {
    for (auto other = std::next(schedulers.begin()); other != schedulers.end(); ++other)
      readers.push_back(start_thread([other] { other->run(); }));
  } catch (...) {
    failure = std::current_exception();
    stop.request();
  }
  schedulers.front().run();
  readers.clear();
  workers.shut_down();
  if (failure) std::rethrow_exception(failure);
  for (const Scheduler& scheduler : schedulers) scheduler.rethrow_failure();
}

}  // namespace untwist
