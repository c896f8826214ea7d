// Baseline decoders of the kind that one would write for the contests. Each is a getline loop that
// handles only valid input.

#include <iostream>
#include <string>
#include <string_view>

namespace {

void twist() {
  constexpr std::string_view kSymbols = "_abcdefghijklmnopqrstuvwxyz.";
  std::size_t key = 0;
  for (std::string line; std::cin >> key && key != 0 && std::getline(std::cin >> std::ws, line);) {
    std::string plain = line;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::size_t code = line[i] == '_' ? 0 : line[i] == '.' ? 27 : line[i] - 'a' + 1;
      plain[key * i % line.size()] = kSymbols[(code + i) % 28];
    }
    std::cout << plain << '\n';
  }
}

void jayviru() {
  std::string key;
  std::string line;
  std::getline(std::cin, line);
  std::getline(std::cin, key);
  while (std::getline(std::cin, line)) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] == ' ') continue;
      const std::size_t position = i % key.size();
      const int difference = line[i] - key[position];
      line[i] = static_cast<char>(
          'a' + (position + 1 < key.size() ? 25 - difference : 26 + difference) % 26);
    }
    std::cout << line << '\n';
  }
}

void affine53() {
  constexpr std::string_view kSymbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ";
  const auto number = [](char c) { return c == ' ' ? 52 : c >= 'a' ? c - 'a' : c - 'A' + 26; };
  for (std::string line, pairs; std::getline(std::cin, line) && std::getline(std::cin, pairs);) {
    const int plain_step = number(pairs[0]) - number(pairs[4]);
    const int cipher_step = number(pairs[2]) - number(pairs[6]);
    int inverse = 1;
    while ((inverse * cipher_step - plain_step) % 53 != 0) ++inverse;
    for (char& c : line)
      c = kSymbols[((number(c) - number(pairs[2]) + 53) * inverse + number(pairs[0])) % 53];
    std::cout << line << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const std::string_view cipher = argc == 2 ? argv[1] : "";
  if (cipher == "twist") {
    twist();
  } else if (cipher == "jayviru") {
    jayviru();
  } else if (cipher == "affine53") {
    affine53();
  } else {
    std::cerr << "usage: getline_decoder twist|jayviru|affine53\n";
    return 2;
  }
  return 0;
}
