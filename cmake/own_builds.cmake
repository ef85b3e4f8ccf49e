# How this project builds its own programs, tests and benchmarks. None of it reaches a consumer.
include(CheckCXXCompilerFlag)

option(NNC_NATIVE "Tune for this machine's processor" ON)
option(NNC_WERROR "Treat warnings as errors" ON)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(nnc_own INTERFACE)
target_link_libraries(nnc_own INTERFACE nnc::io)
target_compile_options(nnc_own INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                         $<$<BOOL:${NNC_WERROR}>:-Werror>)

# clang 19 objects to a deprecated call inside libstdc++ 12's own stable_sort.
target_compile_options(nnc_own INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

check_cxx_compiler_flag(-march=native NNC_HAS_NATIVE)
if(NNC_NATIVE AND NNC_HAS_NATIVE)
  target_compile_options(nnc_own INTERFACE -march=native)
  # g++ 12 reports its own AVX-512 intrinsics as reading uninitialised values.
  target_compile_options(nnc_own INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)
endif()
