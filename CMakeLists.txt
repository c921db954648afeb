cmake_minimum_required(VERSION 3.22)
project(mikami VERSION 0.1.0 LANGUAGES CXX)

option(MIKAMI_CUDA "Build the CUDA back end if there is a toolkit" ON)
option(MIKAMI_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")

find_program(MIKAMI_CCACHE ccache)
if(MIKAMI_CCACHE)
  # Relative paths let several checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${MIKAMI_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# All but the C, C++ and OpenMP runtimes is static or header-only, so that the binaries can be
# copied to another machine.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Boost REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE router_sources CONFIGURE_DEPENDS router/*.cpp)
add_library(mikami_router STATIC ${router_sources})
target_include_directories(mikami_router PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mikami_router PUBLIC OpenMP::OpenMP_CXX Boost::headers fmt::fmt-header-only)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(mikami_io STATIC ${io_sources})
target_link_libraries(mikami_io PUBLIC mikami_router ZLIB::ZLIB nlohmann_json::nlohmann_json)

add_subdirectory(io/view)
add_subdirectory(cuda)
add_subdirectory(tools)
if(MIKAMI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
