nnc_need(doctest doctest::doctest .)

# Eigen's templates take most of the compile time, so test files share a few translation units.
set(batches
    "pipeline classify lexicon programs"
    "study eval"
    "linalg compose corpus vision"
    "core data embed io report stats")
add_executable(nnc-tests main.cpp)
foreach(batch ${batches})
  separate_arguments(folders UNIX_COMMAND ${batch})
  list(GET folders 0 group)
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(nnc-tests PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(nnc-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(nnc-tests PRIVATE nnc_own built_ins doctest::doctest)
target_include_directories(nnc-tests PRIVATE .)
target_compile_definitions(nnc-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS NNC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             NNC_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# Tests keep Eigen's checks on sizes and indices.
target_compile_options(nnc-tests PRIVATE -UNDEBUG)

add_test(NAME library COMMAND nnc-tests --source-file-exclude=*/tests/programs/*)
# Without native tuning a build holds kernels of every width, and the run above reaches only the widest.
if(NOT NNC_NATIVE)
  foreach(bytes 16 32)
    add_test(NAME library-${bytes}-bytes COMMAND nnc-tests --source-file-exclude=*/tests/programs/*)
    set_tests_properties(library-${bytes}-bytes PROPERTIES ENVIRONMENT NNC_SIMD_BYTES=${bytes})
  endforeach()
endif()
add_test(NAME programs COMMAND nnc-tests --source-file=*/tests/programs/*)

# Skipped unless this Python has what examples/export/requirements.txt lists.
find_package(Python3 3.11 QUIET)
if(Python3_FOUND)
  add_test(NAME export COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/export/text_vectors_test.py)
  set_tests_properties(export PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "PATH=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}:$ENV{PATH}")
endif()
