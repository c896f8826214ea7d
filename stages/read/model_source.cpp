#include "stages/read/model_source.hpp"

#include <memory>
#include <utility>

#include "core/error.hpp"
#include "core/language/model_file.hpp"
#include "core/text/buffer.hpp"
#include "stages/read/file_source.hpp"

namespace untwist {
namespace {

/// Stops reading as soon as the data cannot be a model, because such a file may be endless.
Buffer read_model_file(const std::string& path) {
  constexpr std::size_t kBlock = 1 << 20;
  const Stop never;
  FileSource source(open_for_reading(path), never);
  Buffer file;
  while (could_be_model_file(file.view()) && file.size() <= kLargestModelFile) {
    const std::size_t size = source.read({file.room(kBlock), kBlock});
    if (size == 0) break;
    file.resize(file.size() + size);
  }
  return file;
}

void load_model(KeyOptions& options) {
  struct Loaded {
    explicit Loaded(const std::string& path)
        : file(read_model_file(path)), model(checked_model(file.view(), {path})) {}

    Buffer file;
    LanguageModel model;
  };

  if (options[parameter::model]->empty())
    throw Failure("{} needs the name of a file", parameter::model.ref());
  try {
    const auto loaded = std::make_shared<const Loaded>(*options[parameter::model]);
    options.own_model = {loaded, &loaded->model};
  } catch (const Failure& failure) {
    throw Failure("{}: {}", *options[parameter::model], failure.what());
  }
}

}  // namespace

std::vector<std::string> load_models(CipherOptions& options) {
  std::vector<std::string> paths;
  for (std::size_t index = 0; index < options.step_count(); ++index) {
    KeyOptions& key = options.key_of(index);
    if (!std::as_const(key)[parameter::model]) continue;
    load_model(key);
    paths.push_back(*key[parameter::model]);
  }
  return paths;
}

}  // namespace untwist
