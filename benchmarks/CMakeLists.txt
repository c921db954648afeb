add_executable(eco_bench eco_bench/eco_bench.cpp)
target_link_libraries(eco_bench PRIVATE mikami_cli mikami_generate)

add_executable(read_speed read_speed.cpp)
target_link_libraries(read_speed PRIVATE mikami_io)
