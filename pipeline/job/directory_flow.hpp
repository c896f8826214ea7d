// The flow of all the files in the followed directories.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "pipeline/job/input_flow.hpp"
#include "stages/read/follow/followed_tree.hpp"

namespace untwist {

/// To the scheduler this is one live input that never ends, so any number of files need only one
/// thread. Each chunk belongs to one log, and goes through the stages of that log's own flow.
class DirectoryFlow final : public Flow {
 public:
  DirectoryFlow(std::vector<std::string> directories, const JobContext& job);

  bool is_live() const override { return true; }
  bool reserve(Chunk& /*chunk*/) override { return false; }
  void fetch(Chunk& chunk) override;
  void find_lines(Chunk& chunk) override;
  void assemble(Chunk& chunk) override;
  void decode(Chunk& chunk) override;
  bool may_overtake(const Chunk& /*chunk*/) const override { return false; }
  void write(Chunk& chunk) override;
  void close() override {}

 private:
  /// The log that a chunk belongs to. The chunk's own `ending` and `last` are hidden here between
  /// the stages, because the scheduler would take them for the end of this whole flow.
  struct Owner {
    FollowedTree::LogId log;
    std::shared_ptr<InputFlow> flow;
    Ending ending;
    bool is_last = false;
  };

  std::shared_ptr<InputFlow> flow_of(FollowedTree::LogId id);
  Owner& owner_of(const Chunk& chunk);

  JobContext job_;
  FollowedTree tree_;
  std::map<FollowedTree::LogId, std::shared_ptr<InputFlow>> flows_;
  std::mutex mutex_;  ///< Guards `owners_`.
  std::map<const Chunk*, Owner> owners_;
};

}  // namespace untwist
