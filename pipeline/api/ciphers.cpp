// The library's list of ciphers.

#include "core/recipe/registry.hpp"
#include "untwist/untwist.hpp"

namespace untwist {

std::vector<CipherInfo> ciphers() {
  std::vector<CipherInfo> list;
  for (const Cipher* cipher : all_ciphers()) {
    std::vector<std::string> options;
    for (const Parameter* parameter : cipher->parameters)
      options.push_back(member_name(parameter->name));
    list.push_back({std::string(cipher->name), std::string(cipher->summary),
                    std::string(cipher->key_form), std::string(cipher->example_key), options});
  }
  return list;
}

}  // namespace untwist
