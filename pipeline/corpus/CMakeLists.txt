# Generates input for `gen`, `bench` and the tests. It is not part of the installed library.
add_library(untwist_corpus STATIC corpus.cpp words.cpp workload.cpp)
target_link_libraries(untwist_corpus PUBLIC untwist_pipeline)
