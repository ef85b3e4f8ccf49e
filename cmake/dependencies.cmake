# Each dependency is the caller's own target if there is one, else an installed package, else a pinned download.
# The installed nncConfig.cmake uses this file too.

cmake_policy(VERSION 3.21...3.25)

# Sets `result` to whether the target exists or its package is installed.
macro(nnc_find result package target)
  if(NOT TARGET ${target})
    # With no version: Eigen 5 rejects a request for 3.4, and Eigen 3.4.0 rejects a range.
    find_package(${package} QUIET)
  endif()
  set(${result} OFF)
  if(TARGET ${target})
    set(${result} ON)
  endif()
endmacro()

# Downloads a source archive without running its CMakeLists.txt, which would add targets to the caller's project.
function(nnc_download result package)
  set(github https://github.com)
  set(Eigen3 https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz
             8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72)
  set(FastFloat ${github}/fastfloat/fast_float/archive/v8.1.0.tar.gz
                4bfabb5979716995090ce68dce83f88f99629bc17ae280eae79311c5340143e1)
  set(utf8proc ${github}/JuliaStrings/utf8proc/archive/v2.11.3.tar.gz
               abfed50b6d4da51345713661370290f4f4747263ee73dc90356299dfc7990c78)
  set(xtl ${github}/xtensor-stack/xtl/archive/0.7.7.tar.gz
          44fb99fbf5e56af5c43619fc8c29aa58e5fad18f3ba6e7d9c55c111b62df1fbb)
  set(xtensor ${github}/xtensor-stack/xtensor/archive/0.25.0.tar.gz
              32d5d9fd23998c57e746c375a544edf544b74f0a18ad6bc3c38cbba968d5e6c7)
  set(nlohmann_json ${github}/nlohmann/json/archive/v3.12.0.tar.gz
                    4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
  set(ZLIB https://gnupg.org/ftp/gcrypt/zlib/zlib-1.3.2.tar.gz
           bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)
  set(CLI11 ${github}/CLIUtils/CLI11/archive/v2.7.2.tar.gz
            46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da)
  set(doctest ${github}/onqtam/doctest/archive/v2.5.2.zip
              988fd276cd1c2786790776cd8d9715766d21b45718256bff123a30379a6352a7)
  list(GET ${package} 0 url)
  list(GET ${package} 1 sum)
  string(TOLOWER nnc_${package} name)
  message(STATUS "nnc: ${package} is not installed, so using ${url}")
  include(FetchContent)
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sum} SOURCE_SUBDIR no-cmake-lists)
  FetchContent_MakeAvailable(${name})
  set(${result} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Provides a header-only library, whose headers lie in `folder` of its archive.
function(nnc_need package target folder)
  nnc_find(found ${package} ${target})
  if(NOT found)
    nnc_download(source ${package})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${source}/${folder})
    target_link_libraries(${target} INTERFACE ${ARGN})
  endif()
endfunction()

set(NNC_CORE_LIBRARIES Eigen3::Eigen FastFloat::fast_float Threads::Threads)
function(nnc_need_core)
  find_package(Threads REQUIRED)
  nnc_need(Eigen3 Eigen3::Eigen .)
  nnc_need(FastFloat FastFloat::fast_float include)
endfunction()

# Debian and Homebrew install utf8proc with no CMake package.
function(nnc_find_utf8proc result)
  if(NOT TARGET utf8proc::utf8proc)
    find_path(NNC_UTF8PROC_INCLUDE_DIR utf8proc.h)
    find_library(NNC_UTF8PROC_LIBRARY utf8proc)
    if(NOT NNC_UTF8PROC_INCLUDE_DIR OR NOT NNC_UTF8PROC_LIBRARY)
      set(${result} OFF PARENT_SCOPE)
      return()
    endif()
    add_library(utf8proc::utf8proc INTERFACE IMPORTED)
    target_include_directories(utf8proc::utf8proc INTERFACE ${NNC_UTF8PROC_INCLUDE_DIR})
    target_link_libraries(utf8proc::utf8proc INTERFACE ${NNC_UTF8PROC_LIBRARY})
  endif()
  set(${result} ON PARENT_SCOPE)
endfunction()

# Sets `result` to whether nnc::io needs no download.
function(nnc_has_io result)
  nnc_find(has_xtensor xtensor xtensor)
  nnc_find(has_json nlohmann_json nlohmann_json::nlohmann_json)
  nnc_find(has_zlib ZLIB ZLIB::ZLIB)
  nnc_find_utf8proc(has_utf8proc)
  set(${result} OFF PARENT_SCOPE)
  if(has_xtensor AND has_json AND has_zlib AND has_utf8proc)
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

set(NNC_IO_LIBRARIES xtensor nlohmann_json::nlohmann_json ZLIB::ZLIB utf8proc::utf8proc)
macro(nnc_need_io)
  nnc_find(nnc_found xtensor xtensor)
  if(NOT nnc_found)
    nnc_need(xtl xtl include)
    nnc_need(xtensor xtensor include xtl)
  endif()
  nnc_need(nlohmann_json nlohmann_json::nlohmann_json single_include)
  nnc_find(nnc_found ZLIB ZLIB::ZLIB)
  if(NOT nnc_found)
    enable_language(C)
    nnc_download(nnc_source ZLIB)
    file(GLOB nnc_zlib_files ${nnc_source}/*.c)
    list(FILTER nnc_zlib_files EXCLUDE REGEX "/gz[a-z]*\\.c$")
    add_library(nnc_zlib STATIC EXCLUDE_FROM_ALL ${nnc_zlib_files})
    set_target_properties(nnc_zlib PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(nnc_zlib SYSTEM PUBLIC ${nnc_source})
    add_library(ZLIB::ZLIB ALIAS nnc_zlib)
  endif()
  nnc_find_utf8proc(nnc_found)
  if(NOT nnc_found)
    enable_language(C)
    nnc_download(nnc_source utf8proc)
    add_library(nnc_utf8proc STATIC EXCLUDE_FROM_ALL ${nnc_source}/utf8proc.c)
    set_target_properties(nnc_utf8proc PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(nnc_utf8proc SYSTEM PUBLIC ${nnc_source})
    add_library(utf8proc::utf8proc ALIAS nnc_utf8proc)
  endif()
endmacro()
