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

std::shared_ptr<Sink> Outputs::open(const Input& input,
                                    const std::shared_ptr<const Decoding>& decoding) {
  const OutputOptions& options = job_->output;
  if (options.check) {
    const std::string path = answers_path(input, *decoding, *options.check);
    return std::make_shared<Checker>(
        path, [&] { return open_answers(path, input, decoding); }, decoding->text.exact,
        *job_->kernels);
  }
  if (!input.output) return shared_;
  const bool sync = options.is_durable();
  make_directories(std::filesystem::path(*input.output).parent_path(), sync);
  return open_output(*input.output, sync, *stop_);
}

std::unique_ptr<Source> Outputs::open_answers(const std::string& path, const Input& input,
                                              const std::shared_ptr<const Decoding>& decoding) {
  if (!input.archive) {
    Descriptor fd = open_for_reading(path);
    return !fd && errno == ENOENT ? nullptr : std::make_unique<FileSource>(std::move(fd), *stop_);
  }
  const Input& archive = input.outermost();
  if (!archived_answers_ || archived_answers_->archive_name() != archive.name) {
    const auto choose_use = [decoding](const Input& each) {
      return each.archive ? decoding->archive_use(each) : ArchiveUse::opened;
    };
    archived_answers_.emplace(archive, job_->output.check.value(), choose_use, *stop_);
  }
  return archived_answers_->open(path);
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
