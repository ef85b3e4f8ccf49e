cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS include/nnc/core/version.hpp version REGEX "version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(nnc VERSION ${version} DESCRIPTION "Compound relations and phrase vectors" LANGUAGES CXX)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

# No compiler flag is exported: an Eigen object that crosses between files built with different -march crashes.
nnc_need_core()
add_library(nnc INTERFACE)
add_library(nnc::nnc ALIAS nnc)
target_compile_features(nnc INTERFACE cxx_std_20)
target_include_directories(nnc INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Imported, so that nnc can be exported even if Eigen is a parent's own target: nncConfig.cmake makes it again.
add_library(nnc::dependencies INTERFACE IMPORTED GLOBAL)
target_link_libraries(nnc::dependencies INTERFACE ${NNC_CORE_LIBRARIES})
target_link_libraries(nnc INTERFACE nnc::dependencies)

# A parent project gets nnc::io when its libraries are at hand, and downloads them only by setting NNC_IO.
if(PROJECT_IS_TOP_LEVEL)
  set(NNC_IO ON)
elseif(NOT DEFINED NNC_IO)
  nnc_has_io(NNC_IO)
endif()
if(NNC_IO)
  nnc_need_io()
  # Imported too, so that a parent's exported targets may link it.
  add_library(nnc::io INTERFACE IMPORTED GLOBAL)
  target_link_libraries(nnc::io INTERFACE nnc::nnc ${NNC_IO_LIBRARIES})
endif()

include(cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/own_builds.cmake)
  # Only headers are installed, so packing builds nothing.
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
