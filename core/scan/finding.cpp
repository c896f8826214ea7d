#include "core/scan/finding.hpp"

#include <memory>

#include "core/kernels/kernels.hpp"

namespace untwist {

Step step_of(const Cipher& cipher, const std::string& key, Direction direction) {
  KeyOptions options;
  if (!key.empty()) options[parameter::key] = key;
  return {&cipher, std::make_shared<const Key>(cipher.key(options, direction))};
}

bool apply_step(const Step& step, std::string_view message, Buffer& out) {
  Message only{message};
  CipherState state;
  out.resize(0);
  const bool is_good = step.key->transform->apply({{&only, 1}, false, &best_kernels()}, state, out);
  out.resize(out.size() - 1);  // This removes the separator.
  return is_good;
}

std::string result_of(const Step& step, std::string_view message) {
  Buffer padded;
  padded.append(message);
  Buffer result;
  apply_step(step, padded.view(), result);
  return std::string(result.view());
}

}  // namespace untwist
