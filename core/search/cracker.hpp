// Finds the key of a ciphertext, and the cipher too if need be.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/search/helpers.hpp"
#include "core/search/search.hpp"

namespace untwist {

class Cracker {
 public:
  /// `cipher` may be "auto". Throws `Failure` if the options do not fit it. `model` must outlive
  /// this.
  Cracker(std::string_view cipher, SearchOptions options, const LanguageModel& model,
          const Kernels& kernels = best_kernels());

  /// The best candidates for `text`, whose lines are parted by LF. Only a crib can leave none.
  /// Any number of threads may call it at once. Throws `Stopped` if `helpers` ask for that.
  std::vector<Candidate> operator()(std::string_view text, const Helpers& helpers = {}) const;

 private:
  SearchOptions options_;
  const LanguageModel* model_;
  std::vector<std::unique_ptr<Search>> searches_;
};

}  // namespace untwist
