# A project of its own, since it needs clang's libFuzzer. docs/formats.md gives the commands.
cmake_minimum_required(VERSION 3.21...3.25)
project(nnc-fuzz LANGUAGES CXX)

set(NNC_IO ON)
add_subdirectory(../.. nnc)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(parser corpus counts model npy space table vectors wordnet)
  add_executable(fuzz-${parser} ${parser}.cpp)
  target_link_libraries(fuzz-${parser} PRIVATE nnc::io)
  target_compile_definitions(fuzz-${parser} PRIVATE NNC_SOURCE_DIR="${nnc_SOURCE_DIR}")
  target_compile_options(fuzz-${parser} PRIVATE -O1 -gline-tables-only ${sanitizers})
  target_link_options(fuzz-${parser} PRIVATE ${sanitizers})
endforeach()
