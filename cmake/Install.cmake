# What `cmake --install` and CPack deliver. All of it can be moved to another prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR}/s3dref)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/s3dref)

# The archives hold the component "portable". The C++ libraries, "cxx", suit only the compiler that built them.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME portable)

function(s3dref_install_library name component)
  set_target_properties(s3dref_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS s3dref_${name} EXPORT s3dref COMPONENT ${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(folder s3dref_${name} SOURCE_DIR)
  if(EXISTS ${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE COMPONENT ${component})
  endif()
endfunction()

foreach(name agal_vm rasterizer base stage3d scene canvas3d harness oracle)
  s3dref_install_library(${name} cxx)
endforeach()
s3dref_install_library(c portable)
set_target_properties(s3dref PROPERTIES EXPORT_NAME program)
install(TARGETS s3dref EXPORT s3dref)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${data})
# The two files that are left out work only in the source tree.
install(DIRECTORY docs examples reference_images DESTINATION ${data} USE_SOURCE_PERMISSIONS
        PATTERN CMakeLists.txt EXCLUDE PATTERN make_assets.cpp EXCLUDE)
foreach(package npm rust)
  install(FILES packaging/${package}/README.md DESTINATION ${data}/packaging/${package})
endforeach()
# The browser parts, and what their `setup` uses, in the layout of the source tree.
install(DIRECTORY backends/web DESTINATION ${data}/backends USE_SOURCE_PERMISSIONS
        REGEX "/(built|node_modules)$|\\.(cpp|h)$" EXCLUDE)
install(FILES tools/packages.sh DESTINATION ${data}/tools)
install(PROGRAMS tools/javascript/install.sh DESTINATION ${data}/tools/javascript)
install(FILES LICENSE TYPE DOC RENAME copyright)

install(EXPORT s3dref NAMESPACE s3dref:: FILE s3dref-targets.cmake DESTINATION ${package} COMPONENT cxx)
write_basic_package_version_file(s3dref-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/s3dref-config.cmake ${PROJECT_BINARY_DIR}/s3dref-config-version.cmake DESTINATION ${package}
        COMPONENT cxx)

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(module s3dref s3dref-c)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/s3dref.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT cxx)
install(FILES ${PROJECT_BINARY_DIR}/s3dref-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program writes these two from its own list of commands.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT s3dref.1 s3dref.bash DEPENDS s3dref
                     COMMAND s3dref manual > s3dref.1 COMMAND s3dref completion > s3dref.bash)
  add_custom_target(s3dref_help ALL DEPENDS s3dref.1 s3dref.bash)
  install(FILES ${PROJECT_BINARY_DIR}/s3dref.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/s3dref.bash RENAME s3dref
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The s3dref authors")
set(CPACK_PACKAGE_DESCRIPTION "Renders Stage3D calls with no GPU, to the same bits on every machine.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DebianDepends.cmake)
set(CPACK_S3DREF_BINARIES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/s3dref ${PROJECT_BINARY_DIR}/capi/libs3dref_c.so)
# What s3dref-config.cmake looks for, and what the OpenGL backend opens as it runs.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdeflate-dev, libeigen3-dev, libfmt-dev, libglu1-mesa-dev, libjpeg-dev, \
libjxr-dev, libpugixml-dev, libspng-dev, libtinyobjloader-dev, libwebp-dev, libxxhash-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl1, libgles2, libgmock-dev")
include(CPack)
