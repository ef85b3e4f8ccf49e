# find_package(nnc) gives nnc::nnc. nnc::io comes with it when its libraries are installed, and
# find_package(nnc COMPONENTS io) downloads those that are not.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)

if(NOT TARGET nnc::nnc)
  nnc_need_core()
  add_library(nnc::dependencies INTERFACE IMPORTED)
  target_link_libraries(nnc::dependencies INTERFACE ${NNC_CORE_LIBRARIES})
  include(${CMAKE_CURRENT_LIST_DIR}/nncTargets.cmake)
endif()

nnc_has_io(nnc_io_FOUND)
if(NOT TARGET nnc::io AND (nnc_io_FOUND OR io IN_LIST nnc_FIND_COMPONENTS))
  nnc_need_io()
  add_library(nnc::io INTERFACE IMPORTED)
  target_link_libraries(nnc::io INTERFACE nnc::nnc ${NNC_IO_LIBRARIES})
  set(nnc_io_FOUND ON)
endif()
