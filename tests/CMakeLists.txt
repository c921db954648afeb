# One GoogleTest program for each folder: build/router_tests, build/io_tests and so on.

find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

if(MIKAMI_SANITIZE)
  add_subdirectory(fuzz)
  add_compile_options(-O0) # The tests themselves take far longer to compile than to run.
endif()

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

add_test(NAME BenchmarkDriver COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks/test_bench.py)
set_tests_properties(BenchmarkDriver PROPERTIES ENVIRONMENT MIKAMI=$<TARGET_FILE:mikami>)
