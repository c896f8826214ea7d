// Applies any transposition to a short message, as a table lookup in which the message is the table
// and the origins are the indices.

namespace untwist::HWY_NAMESPACE {

template <std::size_t Size>
HWY_INLINE void permute_up_to(const std::uint8_t* origins, const char* text, char* out) {
  const Table<Size / kBlock, 0> characters(text);
#pragma GCC unroll 8
  for (std::size_t at = 0; at < Size; at += kLanes) store(characters[load(origins + at)], out + at);
}

HWY_FLATTEN void permute(const std::uint8_t* origins, std::string_view text, char* out) {
  if (text.size() <= kPadding / 2) return permute_up_to<kPadding / 2>(origins, text.data(), out);
  permute_up_to<kPadding>(origins, text.data(), out);
}

}  // namespace untwist::HWY_NAMESPACE
