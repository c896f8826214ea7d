// The static executable cannot rely on a host's locale files. This tells libarchive that the
// character set is UTF-8 all the same, so that it keeps the names that are not ASCII.

#include <langinfo.h>

extern "C" {

const char* __real_nl_langinfo(nl_item item);

const char* __wrap_nl_langinfo(nl_item item) {
  return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}
}
