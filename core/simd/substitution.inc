// The byte substitution, as a table look-up in registers.

namespace untwist::HWY_NAMESPACE {

void substitute(const Substitution& key, std::string_view text, char* out) {
  const CharacterTable flips(key.flips.bytes.data());
  for (std::size_t at = 0; at < text.size(); at += kLanes) {
    const Bytes bytes = load(text.data() + at);
    store(bytes ^ flips[bytes], out + at);
  }
}

}  // namespace untwist::HWY_NAMESPACE
