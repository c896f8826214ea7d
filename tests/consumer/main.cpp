#include <iostream>
#include <untwist/untwist.hpp>

int main() {
  std::cout << untwist::decode("ldusf lrmcp", {.cipher = "jayviru", .key = "tiger"}) << '\n';
  const auto show = [](const untwist::Diagnostic& found) { std::cerr << found.message << '\n'; };
  return untwist::decode_stream(std::cin, std::cout, {.cipher = "twist"}, show).status;
}
