// Builds english.bin and words.txt from folders of text. The words are those of the first.

#include <fstream>
#include <iostream>

#include "bench/books.hpp"
#include "core/language/training.hpp"

namespace {

void save(const std::string& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw untwist::Failure("{}: cannot write", path);
}

}  // namespace

int main(int argc, char** argv) try {
  constexpr std::size_t kWords = 4000;
  if (argc < 3) throw untwist::Failure("usage: train OUTPUT_FOLDER TEXT_FOLDER...");
  const std::string output = argv[1];
  untwist::Training training;
  for (int i = 2; i < argc; ++i) {
    for (const std::string& book : untwist::read_books(argv[i])) training.add(book);
    if (i == 2) save(output + "/words.txt", training.word_counts(kWords));
  }
  save(output + "/english.bin", training.tables());
  return 0;
} catch (const std::exception& error) {
  std::cerr << "train: " << error.what() << '\n';
  return 2;
}
