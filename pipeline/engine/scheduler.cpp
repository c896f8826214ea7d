// One thread takes a chunk through all its stages, so that the chunk stays in that core's cache. A
// chunk that reaches an ordered stage before its turn is parked in a reorder buffer, and the thread
// that later admits it takes over its processing.
//
// A chunk whose output grows very large cannot be parked, since it has to write some of that output
// in the middle of a stage. Its thread waits for the chunk's turn instead. To avoid a deadlock, a
// waiting thread does any earlier work that no other thread has started.
//
// One lock guards all of a strand's bookkeeping. Only `reserve` and `successor` run under it.

#include "pipeline/engine/scheduler.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <utility>
#include <vector>

#include "pipeline/engine/chunk_pool.hpp"
#include "pipeline/engine/reorder_buffer.hpp"
#include "stages/system/thread.hpp"

namespace untwist {
namespace {

using Lock = std::unique_lock<std::mutex>;

/// A flow and the state of its chunks.
struct FlowState {
  std::unique_ptr<Flow> flow;
  ReorderBuffer assembling{};
  ReorderBuffer writing{};
  std::uint64_t claimed = 0;    ///< The number of chunks taken from the pool so far.
  std::uint64_t fetched = 0;    ///< How many of those were read sequentially.
  std::size_t in_flight = 0;    ///< The number of claimed chunks not yet back in the pool.
  bool fetching = false;        ///< A thread is in `fetch`.
  bool exhausted = false;       ///< No more chunks are to be claimed.
  bool done_reading = false;    ///< It is `exhausted`, and no thread is in `fetch`.
  bool assembled_last = false;  ///< Any further chunks that reach `assemble` are discarded.
  bool closing = false;         ///< A thread is in `close`, and will then remove the flow.
};

/// The most flows that the descriptor limit allows. Each flow may keep an input and an output open.
std::size_t max_flows() {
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
    guarded([&](Lock& lock) { read_live_flows(lock); });
  }

  /// Call this only after the workers have shut down.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  using Continuation = void (Scheduler::*)(Lock&, FlowState&, Chunk&);
  /// The remaining stages of a chunk that has been handed to the thread pool.
  struct Task {
    FlowState* state;
    Chunk* chunk;
    Continuation continuation;
  };
  using Tasks = std::list<Task>;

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

  static void unlocked(Lock& lock, FlowState& state, void (Flow::*stage)(Chunk&), Chunk& chunk) {
    lock.unlock();
    (*state.flow.*stage)(chunk);
    lock.lock();
  }

  // Finding work.

  bool is_oldest(const FlowState& state) const { return &state == &flows_.front(); }

  /// Whether later flows get the larger budget. If only one thread can read the oldest flow, as
  /// with a long compressed file, the other threads have nothing else to do.
  bool reads_far_ahead() const {
    constexpr std::uint64_t kLongFlow = 3;
    return flows_.front().fetched >= kLongFlow && workers_.size() > 1;
  }

  /// Flows that are read ahead may usually use only half of the budget.
  bool may_read_ahead() const {
    return chunks_.is_half_free() || (reads_far_ahead() && chunks_.has_room_ahead());
  }

  /// Whether the oldest flow still has room after later flows have used the larger budget. Without
  /// that, it could not be read and decoded at the same time.
  bool has_reserve(const FlowState& oldest) const {
    return flows_.size() > 1 && reads_far_ahead() && oldest.in_flight <= workers_.size() &&
           chunks_.has_room_ahead(2 * workers_.size());
  }

  /// The oldest flow may always have one chunk, even over budget. Otherwise the parked chunks of
  /// later flows could starve it.
  bool is_readable(const FlowState& state, bool is_ahead = false) const {
    if (state.fetching || state.exhausted) return false;
    if (is_oldest(state)) return chunks_.has_room() || state.in_flight == 0 || has_reserve(state);
    return flows_.size() <= max_flows_ && (is_ahead ? may_read_ahead() : chunks_.has_room());
  }

  /// Returns the oldest flow that a worker can read from. Opens a new flow only if there is none.
  FlowState* find_readable() {
    bool is_ahead = false;
    for (FlowState& state : flows_) {
      if (state.flow->is_live()) return nullptr;
      if (is_readable(state, is_ahead)) return &state;
      is_ahead |= !state.done_reading;
    }
    const bool room = flows_.empty() || (flows_.size() < max_flows_ && may_read_ahead());
    if (!room || no_more_flows_) return nullptr;
    std::unique_ptr<Flow> flow = next_flow_();
    no_more_flows_ = !flow;
    if (flow) flows_.push_back({std::move(flow)});
    return find_readable();
  }

  /// Must be called after every state change that may have created work or finished it.
  void schedule_work() {
    if (find_readable() != nullptr && pullers_ < workers_.size()) {
      ++pullers_;
      post([this](Lock& lock) { pull(lock); });
    }
    if (flows_.empty() || flows_.front().flow->is_live()) caller_.notify_one();
    waiting_.notify_all();
  }

  template <typename Work>
  void post(Work work) {
    workers_.post([this, work] { guarded(work); });
  }

  void post_task(FlowState& state, Chunk& chunk, Continuation continuation) {
    tasks_.push_back({&state, &chunk, continuation});
    post([this](Lock& lock) {
      if (!tasks_.empty()) run_task(lock, tasks_.begin());
    });
    waiting_.notify_all();
  }

  void run_task(Lock& lock, Tasks::iterator queued) {
    const Task task = *queued;
    tasks_.erase(queued);
    (this->*task.continuation)(lock, *task.state, *task.chunk);
  }

  // Waiting for a chunk's turn to write.

  bool may_write(const FlowState& state, const Chunk& chunk) const {
    return state.writing.is_next(chunk) && (is_oldest(state) || state.flow->may_overtake(chunk));
  }

  /// Implements `Chunk::await_turn`. It helps only with the oldest flow, which can always finish.
  void await_turn(const FlowState& state, const Chunk& chunk) {
    const auto earlier_task = [&] {
      return std::ranges::find_if(tasks_, [&](const Task& task) {
        return is_oldest(*task.state) && (task.state != &state || task.chunk->index < chunk.index);
      });
    };
    const auto can_read_earlier = [&] { return !is_oldest(state) && is_readable(flows_.front()); };
    for (Lock lock(mutex_);;) {
      waiting_.wait(lock, stop_.token(), [&] {
        return may_write(state, chunk) || earlier_task() != tasks_.end() || can_read_earlier();
      });
      if (stop_.requested()) throw Stopped();
      if (may_write(state, chunk)) return;
      if (const auto task = earlier_task(); task != tasks_.end()) {
        run_task(lock, task);
      } else {
        FlowState& oldest = flows_.front();
        process(lock, oldest, read(lock, oldest));
      }
    }
  }

  // Reading.

  Chunk& read(Lock& lock, FlowState& state) {
    Chunk& chunk = chunks_.acquire(state.claimed++);
    chunk.await_turn = [this, &state, &chunk] { await_turn(state, chunk); };
    ++state.in_flight;
    state.fetching = !state.flow->reserve(chunk);
    schedule_work();
    if (state.fetching) {
      unlocked(lock, state, &Flow::fetch, chunk);
      state.fetching = false;
      ++state.fetched;
      update_reading(state, chunk.ending != Ending::more);
    }
    return chunk;
  }

  /// Adds the flow's successor as soon as the flow has finished reading.
  void update_reading(FlowState& state, bool has_ended) {
    state.exhausted |= has_ended;
    if (!state.exhausted || state.fetching || std::exchange(state.done_reading, true)) return;
    std::unique_ptr<Flow> successor = state.flow->successor();
    if (!successor) return;
    const auto position = std::ranges::find(flows_, state.flow, &FlowState::flow);
    flows_.insert(std::next(position), {std::move(successor)});
    schedule_work();
  }

  /// A thread-pool task that reads and processes chunks. It requeues itself instead of looping, so
  /// that chunks already posted to the pool are processed first.
  void pull(Lock& lock) {
    while (FlowState* state = stop_.requested() ? nullptr : find_readable()) {
      Chunk& chunk = read(lock, *state);
      if (!chunk.reserved && !state->exhausted && pullers_ < workers_.size()) {
        // A sequential source, such as a decompressor, is the bottleneck. So while another worker
        // is idle, this thread keeps reading and posts the chunk to the pool.
        post_task(*state, chunk, &Scheduler::process);
        continue;
      }
      process(lock, *state, chunk);
      workers_.defer([this] { guarded([this](Lock& held) { pull(held); }); });
      return;
    }
    --pullers_;
  }

  /// Runs on the thread that called `run`. It assembles each chunk before it reads the next, so it
  /// never blocks on input that is no longer needed. If the input has paused, it also decodes and
  /// writes the chunk, which saves the latency of waking a worker.
  void read_live_flows(Lock& lock) {
    for (schedule_work(); !stop_.requested() && !flows_.empty();) {
      FlowState& state = flows_.front();
      if (!state.flow->is_live() || !is_readable(state)) {
        caller_.wait(lock);
        continue;
      }
      Chunk& chunk = read(lock, state);
      if (!find_lines_and_assemble(lock, state, chunk)) continue;
      if (chunk.paused) {
        decode_and_write(lock, state, chunk);
      } else {
        post_decode(state, chunk);
      }
    }
  }

  // Processing a chunk.

  void process(Lock& lock, FlowState& state, Chunk& chunk) {
    if (find_lines_and_assemble(lock, state, chunk)) decode_and_write(lock, state, chunk);
  }

  void post_decode(FlowState& state, Chunk& chunk) {
    post_task(state, chunk, &Scheduler::decode_and_write);
  }

  /// Returns false if the chunk was parked, dropped or posted to the pool.
  bool find_lines_and_assemble(Lock& lock, FlowState& state, Chunk& chunk) {
    unlocked(lock, state, &Flow::find_lines, chunk);
    state.assembling.park(chunk);
    bool assembled = false;
    while (Chunk* next = state.assembling.admit()) {
      if (state.assembled_last) {
        state.assembling.leave();
        release(state, *next);
        continue;
      }
      // Assembling `next` may wait until this thread's own chunk has been written.
      if (std::exchange(assembled, false)) post_decode(state, chunk);
      unlocked(lock, state, &Flow::assemble, *next);
      state.assembling.leave();
      state.assembled_last = next->last;
      update_reading(state, next->last);
      chunks_.update_weight(*next);
      if (next == &chunk) assembled = true;
      if (next != &chunk) post_decode(state, *next);
    }
    if (!assembled && state.assembled_last) write_in_turn(lock, &state);
    return assembled;
  }

  void decode_and_write(Lock& lock, FlowState& state, Chunk& chunk) {
    unlocked(lock, state, &Flow::decode, chunk);
    chunks_.update_weight(chunk);
    state.writing.park(chunk);
    write_in_turn(lock, &state);
  }

  /// Writes the chunks of `state` that are next in order. If that finishes the flow, continues with
  /// the oldest remaining flow.
  void write_in_turn(Lock& lock, FlowState* state) {
    while (state != nullptr && !stop_.requested()) {
      const Chunk* due = state->writing.due();
      if (due != nullptr && may_write(*state, *due)) {
        Chunk& chunk = *state->writing.admit();
        unlocked(lock, *state, &Flow::write, chunk);
        state->writing.leave();
        release(*state, chunk);
      } else if (state->assembled_last && state->in_flight == 0 && !state->closing) {
        state = retire(lock, *state);
      } else {
        break;
      }
    }
  }

  void release(FlowState& state, Chunk& chunk) {
    chunks_.release(chunk);
    --state.in_flight;
    schedule_work();
  }

  FlowState* retire(Lock& lock, FlowState& state) {
    state.closing = true;
    lock.unlock();
    state.flow->close();
    lock.lock();
    flows_.remove_if([&](const FlowState& other) { return &other == &state; });
    schedule_work();
    return flows_.empty() ? nullptr : &flows_.front();
  }

  const NextFlow& next_flow_;
  Workers& workers_;
  Stop& stop_;
  const std::size_t max_flows_ = max_flows();

  std::mutex mutex_;
  std::condition_variable caller_;       ///< Wakes the thread in `run`.
  std::condition_variable_any waiting_;  ///< Wakes the threads in `await_turn`.
  Tasks tasks_;                          ///< The tasks that no thread has started yet.
  std::list<FlowState> flows_;           ///< The unfinished flows, oldest first.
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
