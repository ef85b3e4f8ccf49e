# The package, installed and in the build tree. A subproject has both too, so that its parent can export a target that
# links nnc::nnc from either.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/nnc)
write_basic_package_version_file(nncConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(TARGETS nnc EXPORT nncTargets)
install(EXPORT nncTargets NAMESPACE nnc:: DESTINATION ${config_dir})
install(FILES cmake/nncConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/nncConfigVersion.cmake
        DESTINATION ${config_dir})
install(DIRECTORY include/nnc TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/nnc)

export(EXPORT nncTargets NAMESPACE nnc::)
file(COPY cmake/nncConfig.cmake cmake/dependencies.cmake DESTINATION ${PROJECT_BINARY_DIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME nnc-${PROJECT_VERSION})
  include(CPack)
endif()
