// The ciphers, in the order in which they are shown and tried. Each is the namespace in which its
// file defines `cipher`.
UNTWIST_CIPHER(twist)
UNTWIST_CIPHER(jayviru)
UNTWIST_CIPHER(affine53)
UNTWIST_CIPHER(caesar)
UNTWIST_CIPHER(rot13)
UNTWIST_CIPHER(rot47)
UNTWIST_CIPHER(atbash)
UNTWIST_CIPHER(affine)
UNTWIST_CIPHER(vigenere)
UNTWIST_CIPHER(beaufort)
UNTWIST_CIPHER(rot18)
UNTWIST_CIPHER(railfence)
