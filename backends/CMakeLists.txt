pkg_check_modules(EPOXY IMPORTED_TARGET epoxy)
option(S3DREF_GL_BACKEND "Build the OpenGL ES backend, which needs libepoxy" ${EPOXY_FOUND})

if(S3DREF_GL_BACKEND)
  s3dref_add_library(backends)
  target_compile_definitions(s3dref_backends PRIVATE S3DREF_GL_BACKEND EGL_NO_X11)
  # libepoxy opens the system's EGL and OpenGL at the first call, and not before.
  target_link_libraries(s3dref_backends PRIVATE PkgConfig::EPOXY)
else()
  s3dref_add_library(backends WITHOUT gl)
endif()
target_link_libraries(s3dref_backends PUBLIC s3dref::oracle PRIVATE Threads::Threads)
target_compile_definitions(s3dref_backends PRIVATE S3DREF_VERSION="${PROJECT_VERSION}"
                           $<$<PLATFORM_ID:Windows>:S3DREF_NO_BROWSER>)

# What installedData finds. In the build tree, links stand in for the installed copies.
include(GNUInstallDirs)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/s3dref)
target_compile_definitions(s3dref_backends PRIVATE S3DREF_DATA_FROM_PROGRAM="${data}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/data/backends)
foreach(folder reference_images backends/web)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/data/${folder} SYMBOLIC)
endforeach()
