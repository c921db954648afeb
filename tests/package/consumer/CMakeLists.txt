# A user's project. It takes Mikami from git if MIKAMI_URL is set, and else from a package.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(MIKAMI_URL)
  include(FetchContent)
  FetchContent_Declare(mikami GIT_REPOSITORY ${MIKAMI_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mikami)
else()
  find_package(mikami 0.1 REQUIRED)
endif()

add_executable(route_it route_it.cpp)
target_link_libraries(route_it PRIVATE mikami::mikami)
