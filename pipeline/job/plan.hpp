// Decides which inputs a job processes, and checks that it overwrites none of them, before anything
// is written.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/job/job_options.hpp"

namespace untwist {

struct Plan {
  std::vector<Input> inputs;
  std::size_t skipped_existing = 0;
};

/// Throws `Failure` for outputs that would collide with each other or with an input.
Plan make_plan(const JobOptions& options);

/// Where `--out-dir` puts the results of `input`.
std::filesystem::path output_path(const JobOptions& options, const Input& input);

/// The path of the answer file that `--check` compares the results of `input` with.
std::string answers_path(const JobOptions& options, const Input& input);

}  // namespace untwist
