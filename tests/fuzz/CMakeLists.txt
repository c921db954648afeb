# One libFuzzer program for each reader: fuzz_lef, fuzz_def, fuzz_guide and fuzz_grid.

target_compile_options(mikami_io PRIVATE -fsanitize=fuzzer-no-link)

# A DEF needs a LEF, and guides need both. These two seeds are compiled in for that.
set(companions seeds/lef/small.lef seeds/def/small.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${companions})
file(READ seeds/lef/small.lef small_lef)
file(READ seeds/def/small.def small_def)

foreach(reader IN ITEMS lef def guide grid)
  add_executable(fuzz_${reader} fuzz_${reader}.cpp ${CMAKE_CURRENT_BINARY_DIR}/companions.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE mikami_io)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
configure_file(companions.cpp.in companions.cpp @ONLY)
add_custom_target(fuzzers DEPENDS fuzz_lef fuzz_def fuzz_guide fuzz_grid)
