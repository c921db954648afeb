add_executable(eco_bench eco_bench.cpp)
target_link_libraries(eco_bench PRIVATE mikami_cli mikami_generate)
