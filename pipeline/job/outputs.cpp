#include "pipeline/job/outputs.hpp"

#include "pipeline/job/plan.hpp"
#include "stages/write/checker.hpp"
#include "stages/write/output_file.hpp"
#include "stages/write/temporary.hpp"
#include "stages/write/writer.hpp"

namespace untwist {

Outputs::Outputs(const JobOptions& job, Stop& stop)
    : job_(&job), stop_(&stop), shared_(job.output.sink) {
  const OutputOptions& options = job.output;
  if (options.directory) {
    make_directories(*options.directory, options.is_durable());
    if (options.skip_existing) remove_leftovers(*options.directory);
  } else if (options.file) {
    shared_ = open_output(*options.file, options.sync, stop);
  } else if (!options.check && !shared_) {
    shared_ = std::make_shared<Writer>(Writer::standard_output(stop));
    standard_output_ = regular_file_id(STDOUT_FILENO);
  }
  if (const auto* writer = dynamic_cast<Writer*>(shared_.get()); writer && writer->has_reader()) {
    stop.watch_output(writer->fd());
  }
  if (shared_) shared_ = std::make_shared<SharedSink>(std::move(shared_));
  if (options.rejects) {
    rejects_.emplace(
        std::make_shared<Writer>(open_in_place(*options.rejects), *options.rejects, stop));
  }
}

std::shared_ptr<Sink> Outputs::open(const Input& input) const {
  const OutputOptions& options = job_->output;
  if (options.check) {
    return std::make_shared<Checker>(answers_path(*job_, input), job_->text.exact, *job_->kernels,
                                     *stop_);
  }
  if (!options.directory) return shared_;
  const bool sync = options.is_durable();
  const auto path = output_path(*job_, input);
  make_directories(path.parent_path(), sync);
  return open_output(path, sync, *stop_);
}

void Outputs::write_rejects(std::string_view lines) {
  if (!rejects_ || lines.empty()) return;
  rejects_->write(lines);
  rejects_->flush();
}

void Outputs::flush() {
  if (shared_) shared_->flush();
}

void Outputs::close(bool whole) {
  flush();
  if (rejects_) rejects_->close();
  if (shared_ && whole) shared_->close();
}

}  // namespace untwist
