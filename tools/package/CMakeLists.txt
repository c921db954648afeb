# What `cmake --install` and CPack ship: the program, the flow hooks, the library and the docs.

include(CMakePackageConfigHelpers)
set(root ${PROJECT_SOURCE_DIR})
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mikami)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/mikami)

install(TARGETS mikami)
install(DIRECTORY ${root}/tools/flows/ DESTINATION ${CMAKE_INSTALL_DATADIR}/mikami
        USE_SOURCE_PERMISSIONS)
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/LICENSE TYPE DOC)
install(DIRECTORY ${root}/docs TYPE DOC)

# The terms of the libraries that the program contains, where the system keeps them as Debian does.
foreach(package IN ITEMS libcli11-dev libfmt-dev libspdlog-dev nlohmann-json3-dev zlib1g-dev
                         libpng-dev libstb-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright terms)
  install(FILES ${terms} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} OPTIONAL)
endforeach()

install(TARGETS mikami_library mikami_router mikami_io mikami_cuda EXPORT mikami-targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/mikami INCLUDES DESTINATION ${header_dir})
install(DIRECTORY include/ ${root}/router ${root}/io ${root}/cuda DESTINATION ${header_dir}
        FILES_MATCHING PATTERN *.hpp PATTERN page EXCLUDE)
install(EXPORT mikami-targets NAMESPACE mikami:: DESTINATION ${config_dir})
write_basic_package_version_file(mikami-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES mikami-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mikami-config-version.cmake
        DESTINATION ${config_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "Mikami maintainers")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Mikami reads LEF and a placed DEF, connects the nets, checks the result and writes the\n\
routed DEF. It has hooks for OpenROAD and qflow, and a C++ library.")
set(CPACK_PACKAGE_FILE_NAME mikami-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qflow, zlib1g-dev, libpng-dev")
include(CPack)
