# mikami_cuda is the CUDA back end, or no_cuda.cpp in its place where there is no toolkit.

set(oldest_cuda 12) # The first nvcc that speaks C++20.
set(wanted_architectures 80 86 89 90 100 120)

# Machine code for each wanted architecture that this nvcc knows, and PTX for later GPUs.
function(default_architectures result)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code
                  OUTPUT_VARIABLE known COMMAND_ERROR_IS_FATAL ANY)
  foreach(architecture IN LISTS wanted_architectures)
    if(known MATCHES "sm_${architecture}\n")
      list(APPEND chosen ${architecture}-real)
    endif()
  endforeach()
  set(${result} ${chosen} 90-virtual PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE cuda_sources CONFIGURE_DEPENDS *.cu)
if(MIKAMI_CUDA AND cuda_sources)
  find_package(CUDAToolkit ${oldest_cuda} QUIET)
endif()

if(NOT CUDAToolkit_FOUND)
  message(STATUS "Building without the CUDA back end (it needs CUDA ${oldest_cuda} or later)")
  add_library(mikami_cuda STATIC no_cuda.cpp)
  target_link_libraries(mikami_cuda PUBLIC mikami_router)
  return()
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES)
  default_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()
set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES} CACHE STRING "GPUs to compile for")
set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
enable_language(CUDA)
if(CMAKE_VERSION VERSION_LESS 3.25.2) # These do not know nvcc's flag for C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
endif()
message(STATUS "Building the CUDA back end for ${CMAKE_CUDA_ARCHITECTURES}")

add_library(mikami_cuda STATIC ${cuda_sources})
set_target_properties(mikami_cuda PROPERTIES CUDA_STANDARD 20 CUDA_EXTENSIONS OFF
                                             CUDA_RUNTIME_LIBRARY None)
target_compile_options(mikami_cuda PRIVATE --expt-relaxed-constexpr --extended-lambda -lineinfo
                                           --threads=0 -Xcompiler=-fopenmp,-Wall,-Wextra)
target_link_libraries(mikami_cuda PUBLIC mikami_router PRIVATE $<BUILD_INTERFACE:CUDA::cudart_static>)

# The package has a copy of CUDA's runtime, so that its users need no toolkit to link.
if(PROJECT_IS_TOP_LEVEL)
  set(library_dir ${CMAKE_INSTALL_LIBDIR}/mikami)
  install(FILES $<TARGET_FILE:CUDA::cudart_static> DESTINATION ${library_dir})
  target_link_libraries(mikami_cuda INTERFACE
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${library_dir}/libcudart_static.a;Threads::Threads;dl;rt>")
endif()
