file(GLOB sources CONFIGURE_DEPENDS api/*.cpp engine/*.cpp job/*.cpp)
add_library(untwist_pipeline STATIC ${sources})
target_link_libraries(untwist_pipeline
  PUBLIC untwist_stages Threads::Threads $<BUILD_INTERFACE:Boost::headers>)
target_include_directories(untwist_pipeline
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)

# The target that consumers link. It exposes the single public header and links the internal layers.
add_library(untwist INTERFACE)
add_library(untwist::untwist ALIAS untwist)
target_link_libraries(untwist INTERFACE $<LINK_ONLY:untwist_pipeline>)
target_compile_features(untwist INTERFACE cxx_std_20)
target_include_directories(untwist INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(corpus)
  add_subdirectory(cli)
  add_subdirectory(dist)
endif()
if(UNTWIST_PYTHON)
  add_subdirectory(api/python)
endif()
