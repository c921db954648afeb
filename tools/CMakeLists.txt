find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

file(GLOB generate_sources CONFIGURE_DEPENDS generate/*.cpp)
add_library(mikami_generate STATIC ${generate_sources})
target_link_libraries(mikami_generate PUBLIC mikami_io)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(mikami_cli STATIC ${cli_sources})
target_link_libraries(mikami_cli PUBLIC mikami_io Threads::Threads PRIVATE CLI11::CLI11)
# Its headers alone: spdlog's own header-only target links the shared fmt library.
target_include_directories(mikami_cli SYSTEM PRIVATE
                           $<TARGET_PROPERTY:spdlog::spdlog,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(mikami_cli PRIVATE SPDLOG_FMT_EXTERNAL)
# Optimising the option parser would double its compile time and save a run nothing.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)

file(GLOB command_sources CONFIGURE_DEPENDS *.cpp)
add_executable(mikami ${command_sources})
target_link_libraries(mikami PRIVATE mikami_cli mikami_generate mikami_cuda)
set_source_files_properties(main.cpp PROPERTIES
                            COMPILE_DEFINITIONS MIKAMI_VERSION="${PROJECT_VERSION}")
