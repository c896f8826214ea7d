#include "pipeline/job/directory_flow.hpp"

#include <functional>
#include <utility>

#include "stages/system/path.hpp"

namespace untwist {
namespace {

TreeOptions tree_options(std::vector<std::string> directories, const JobContext& job) {
  const Selection* selection = &job.plan->selection();
  if (const auto mistake = selection->mistake_in_globs()) throw Failure("{}", *mistake);
  return {.directories = std::move(directories),
          .skips =
              [selection](const std::string& path, std::size_t relative_start) {
                return selection->hides(base_name(path)) ||
                       selection->excludes(path, relative_start);
              },
          .includes = std::bind_front(&Selection::includes, selection),
          .only_new = job.options->only_new,
          .decompresses = !job.plan->decoding_of({})->text.exact};
}

}  // namespace

DirectoryFlow::DirectoryFlow(std::vector<std::string> directories, const JobContext& job)
    : job_(job),
      tree_(
          tree_options(std::move(directories), job),
          [reporter = job.reporter](const std::string& path, const InputDiagnostic& diagnostic) {
            reporter->report(path, diagnostic);
            reporter->end_input(path);
          },
          *job.stop) {}

void DirectoryFlow::fetch(Chunk& chunk) {
  for (;;) {
    const FollowedTree::LogId id = tree_.next();
    std::shared_ptr<InputFlow> flow = flow_of(id);
    try {
      flow->fetch(chunk);
    } catch (const WouldBlock&) {
      tree_.pause(id);
      continue;
    }
    const std::lock_guard lock(mutex_);
    owners_[&chunk] = {id, std::move(flow), std::exchange(chunk.ending, Ending::more)};
    return;
  }
}

std::shared_ptr<InputFlow> DirectoryFlow::flow_of(FollowedTree::LogId id) {
  std::shared_ptr<InputFlow>& flow = flows_[id];
  if (flow) return flow;
  FollowedLog& log = tree_.log(id);
  Input input{.name = log.origin().path,
              .kind = Input::Kind::live,
              .relative_start = log.origin().relative_start,
              .open = [&log](const Stop& /*stop*/) { return log.open(); },
              .origin = Input::Origin::selected};
  return flow = std::make_shared<InputFlow>(std::move(input), job_);
}

DirectoryFlow::Owner& DirectoryFlow::owner_of(const Chunk& chunk) {
  const std::lock_guard lock(mutex_);
  return owners_.at(&chunk);
}

void DirectoryFlow::find_lines(Chunk& chunk) {
  const Owner& owner = owner_of(chunk);
  chunk.ending = owner.ending;
  owner.flow->find_lines(chunk);
}

// The thread that reads a live flow also assembles its chunks, so `tree_` needs no lock.
void DirectoryFlow::assemble(Chunk& chunk) {
  Owner& owner = owner_of(chunk);
  owner.flow->assemble(chunk);
  owner.is_last = std::exchange(chunk.last, false);
  if (!owner.is_last) return;
  flows_.erase(owner.log);
  tree_.finish(owner.log, chunk.ending != Ending::cut);
}

void DirectoryFlow::decode(Chunk& chunk) {
  const Owner& owner = owner_of(chunk);
  chunk.last = owner.is_last;
  owner.flow->decode(chunk);
}

void DirectoryFlow::write(Chunk& chunk) {
  const std::shared_ptr<InputFlow> flow = owner_of(chunk).flow;
  flow->write(chunk);
  const std::lock_guard lock(mutex_);
  owners_.erase(&chunk);
}

}  // namespace untwist
