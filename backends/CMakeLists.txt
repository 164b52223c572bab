pkg_check_modules(EPOXY IMPORTED_TARGET epoxy)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
option(S3DREF_GL_BACKEND "Build the OpenGL ES backend, which needs libepoxy" ${EPOXY_FOUND})

if(S3DREF_GL_BACKEND)
  s3dref_add_library(backends SUBFOLDERS swf web gl)
  target_compile_definitions(s3dref_backends PRIVATE S3DREF_GL_BACKEND EGL_NO_X11)
  # libepoxy opens the system's EGL and OpenGL at the first call, and not before.
  target_link_libraries(s3dref_backends PRIVATE PkgConfig::EPOXY)
else()
  s3dref_add_library(backends SUBFOLDERS swf web)
endif()
target_link_libraries(s3dref_backends PUBLIC s3dref::scene PRIVATE PkgConfig::DEFLATE fmt::fmt Threads::Threads)

# Where the browser parts lie: in this tree, and as seen from the installed program.
include(GNUInstallDirs)
file(RELATIVE_PATH web ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/s3dref/backends/web)
set_source_files_properties(web/parts.cpp PROPERTIES COMPILE_DEFINITIONS
  "S3DREF_WEB_SOURCE=\"${CMAKE_CURRENT_SOURCE_DIR}/web\";S3DREF_WEB_FROM_PROGRAM=\"${web}\"")
