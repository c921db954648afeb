cmake_minimum_required(VERSION 3.22)
project(mikami VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Detailed router for chips, on the GPU or the CPU")
include(GNUInstallDirs)

option(MIKAMI_CUDA "Build the CUDA back end if there is a toolkit" ON)
option(MIKAMI_TESTS "Build the tests" ON)
option(MIKAMI_SANITIZE "Build with the address and undefined-behaviour sanitizers; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MIKAMI_SANITIZE)
  add_compile_options(-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  # With the address randomisation of recent kernels, Clang 14's runtime collides with a PIE.
  add_link_options(-fsanitize=address,undefined -no-pie)
elseif(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2) # The build type is the enclosing project's to choose.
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
target_include_directories(mikami_router PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(mikami_router PUBLIC OpenMP::OpenMP_CXX
                      "$<BUILD_INTERFACE:Boost::headers;fmt::fmt-header-only>")

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.cpp)
add_library(mikami_io STATIC ${io_sources})
target_link_libraries(mikami_io PUBLIC mikami_router ZLIB::ZLIB
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_subdirectory(io/view)
add_subdirectory(cuda)

# What other projects link: mikami::mikami, with the header <mikami.hpp>.
add_library(mikami_library INTERFACE)
add_library(mikami::mikami ALIAS mikami_library)
set_target_properties(mikami_library PROPERTIES EXPORT_NAME mikami)
target_compile_features(mikami_library INTERFACE cxx_std_20)
target_include_directories(mikami_library INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tools/package/include>)
target_link_libraries(mikami_library INTERFACE mikami_io mikami_cuda)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(tools)
add_subdirectory(benchmarks)
add_subdirectory(tools/package)
if(MIKAMI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
