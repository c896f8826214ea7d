#include "core/language/model_file.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <cstdint>
#include <utility>

#include "core/error.hpp"

namespace untwist {
namespace {

constexpr std::string_view kFormatName = "untwist-model ";
constexpr std::uint64_t kFormatVersion = 2;
constexpr std::size_t kChecksumSize = 4;

/// Returns the CRC-32 as little-endian bytes.
std::string checksum_of(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  std::string sum;
  for (std::size_t i = 0; i < kChecksumSize; ++i) sum += static_cast<char>(crc.checksum() >> 8 * i);
  return sum;
}

Failure corruption_error(std::string_view cause) {
  return Failure("the model is damaged: {}; copy or train it again", cause);
}

std::string_view take_line(std::string_view& rest) {
  const std::size_t size = rest.find('\n');
  if (size == std::string_view::npos) throw corruption_error("its header is truncated");
  return std::exchange(rest, rest.substr(size + 1)).substr(0, size);
}

/// Takes a line with a size, and returns that many bytes after it.
std::string_view take_table(std::string_view& rest) {
  const std::uint64_t size = parse_unsigned(take_line(rest)).value_or(UINT64_MAX);
  if (size > rest.size()) throw corruption_error("one of its word tables has the wrong size");
  return std::exchange(rest, rest.substr(size)).substr(0, size);
}

struct Body {
  std::uint64_t version;
  std::string_view bytes;  ///< The bytes between the first line and the checksum.
};

/// A later version of the format may change everything except the first line.
Body body_of(std::string_view file) {
  if (!file.starts_with(kFormatName))
    throw Failure("this is not a language model; 'untwist train' makes one");
  const std::uint64_t version =
      parse_unsigned(take_line(file).substr(kFormatName.size())).value_or(0);
  if (version > kFormatVersion) {
    throw Failure(
        "the model has format version {}, and this release reads only up to version {}; upgrade "
        "untwist",
        version, kFormatVersion);
  }
  if (version == 0) throw corruption_error("its format version is invalid");
  if (file.size() < kChecksumSize) throw corruption_error("its header is truncated");
  return {version, file.substr(0, file.size() - kChecksumSize)};
}

LanguageModel model_in(Body body, LanguageName name) {
  const std::string_view letters = take_line(body.bytes);
  WordTables words;
  if (body.version > 1)
    words = {take_table(body.bytes), take_table(body.bytes), take_table(body.bytes)};
  try {
    return {Alphabet(letters), body.bytes, words, std::move(name)};
  } catch (const Failure& failure) {
    throw corruption_error(failure.what());
  }
}

}  // namespace

std::string model_file(const Alphabet& letters, const WordTables& words, std::string_view tables) {
  std::string file = fmt::format("{}{}\n{}\n", kFormatName, kFormatVersion, letters.spelling());
  for (const std::string_view table : {words.lexicon, words.classes, words.names})
    file.append(fmt::format("{}\n", table.size())).append(table);
  file += tables;
  return file += checksum_of(file);
}

bool could_be_model_file(std::string_view start) {
  return kFormatName.starts_with(start.substr(0, kFormatName.size()));
}

LanguageModel checked_model(std::string_view file, LanguageName name) {
  const Body body = body_of(file);
  if (!file.ends_with(checksum_of(file.substr(0, file.size() - kChecksumSize))))
    throw corruption_error("its checksum is wrong, so it was cut short or changed");
  return model_in(body, std::move(name));
}

LanguageModel trusted_model(std::string_view file, LanguageName name) {
  return model_in(body_of(file), std::move(name));
}

}  // namespace untwist
