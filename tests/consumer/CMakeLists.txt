# A project that uses nnc as a stranger would: by FetchContent if NNC_URL is set, else by find_package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(NNC_URL)
  # This parent brings its own Eigen, as a target that no package made.
  find_path(eigen_folder Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
  add_library(own_eigen INTERFACE)
  target_include_directories(own_eigen SYSTEM INTERFACE ${eigen_folder})
  add_library(Eigen3::Eigen ALIAS own_eigen)
  set(CMAKE_DISABLE_FIND_PACKAGE_Eigen3 ON)

  include(FetchContent)
  FetchContent_Declare(nnc GIT_REPOSITORY ${NNC_URL} GIT_TAG ${NNC_COMMIT})
  FetchContent_MakeAvailable(nnc)

  foreach(property BUILDSYSTEM_TARGETS SUBDIRECTORIES TESTS)
    get_directory_property(added DIRECTORY ${nnc_SOURCE_DIR} ${property})
    if(added AND NOT added STREQUAL nnc)
      message(FATAL_ERROR "nnc added ${added} to its parent")
    endif()
  endforeach()
else()
  find_package(nnc 0.1 REQUIRED)
endif()

foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
  get_target_property(flags nnc::nnc ${property})
  if(flags)
    message(FATAL_ERROR "nnc passed on the flags ${flags}")
  endif()
endforeach()

# Two translation units include all of nnc, and must link.
add_library(loader loader.cpp)
target_link_libraries(loader PUBLIC nnc::nnc nnc::io)
add_executable(quickstart ../../examples/quickstart.cpp $<TARGET_OBJECTS:loader>)
target_link_libraries(quickstart PRIVATE nnc::nnc nnc::io)

install(TARGETS loader EXPORT consumer)
install(EXPORT consumer DESTINATION share/consumer)
export(EXPORT consumer)

add_library(plugin MODULE EXCLUDE_FROM_ALL plugin.cpp)
target_link_libraries(plugin PRIVATE nnc::nnc)
find_package(Threads REQUIRED)
add_executable(host EXCLUDE_FROM_ALL host.cpp)
target_link_libraries(host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
