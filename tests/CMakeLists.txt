# One GoogleTest program for each folder: build/router_tests, build/io_tests and so on.

find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(mikami_test_support STATIC ${support_sources})
target_link_libraries(mikami_test_support PUBLIC mikami_generate mikami_cuda GTest::gmock)

foreach(folder IN ITEMS router io tools cuda e2e)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE mikami_test_support GTest::gmock_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST
                       PROPERTIES LABELS ${folder} ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()

target_sources(cuda_tests PRIVATE router/flow/maze_routing.cpp)
target_link_libraries(tools_tests PRIVATE mikami_cli)
add_dependencies(e2e_tests mikami)

if(MIKAMI_SANITIZE)
  add_subdirectory(fuzz)
  # This build is not optimised, so most of its time would go into reading the same headers.
  foreach(target IN ITEMS mikami_router mikami_io router_tests io_tests tools_tests)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
                              <fmt/format.h>)
  endforeach()
  foreach(target IN ITEMS router_tests io_tests tools_tests)
    target_precompile_headers(${target} PRIVATE <gmock/gmock.h>)
  endforeach()
endif()

add_executable(dump_shapes formats/dump_shapes.cpp)
target_link_libraries(dump_shapes PRIVATE mikami_io)

add_test(NAME Docs COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/test_docs.py)
add_test(NAME BenchmarkDriver COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks/test_bench.py)
set_tests_properties(Docs BenchmarkDriver PROPERTIES ENVIRONMENT MIKAMI=$<TARGET_FILE:mikami>)
