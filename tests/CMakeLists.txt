# One GoogleTest program for each folder: build/router_tests, build/io_tests and so on.

find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

add_library(mikami_test_libraries INTERFACE)
target_link_libraries(mikami_test_libraries INTERFACE mikami_generate mikami_cuda GTest::gmock)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
if(support_sources)
  add_library(mikami_test_support STATIC ${support_sources})
  target_link_libraries(mikami_test_support PUBLIC mikami_test_libraries)
  set(support mikami_test_support)
endif()

foreach(folder IN ITEMS router io tools cuda e2e)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE ${support} mikami_test_libraries GTest::gmock_main)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder})
  endif()
endforeach()

target_link_libraries(tools_tests PRIVATE mikami_cli)
add_dependencies(e2e_tests mikami)

add_test(NAME BenchmarkDriver COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks/test_bench.py)
set_tests_properties(BenchmarkDriver PROPERTIES ENVIRONMENT MIKAMI=$<TARGET_FILE:mikami>)
