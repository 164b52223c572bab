pkg_check_modules(EPOXY IMPORTED_TARGET epoxy)
option(S3DREF_GL_BACKEND "Build the OpenGL ES backend, which needs libepoxy" ${EPOXY_FOUND})

if(S3DREF_GL_BACKEND)
  s3dref_add_library(backends SUBFOLDERS gl)
  target_compile_definitions(s3dref_backends PRIVATE S3DREF_GL_BACKEND EGL_NO_X11)
  # libepoxy opens the system's EGL and OpenGL at the first call, and not before.
  target_link_libraries(s3dref_backends PRIVATE PkgConfig::EPOXY)
else()
  s3dref_add_library(backends)
endif()
target_link_libraries(s3dref_backends PUBLIC s3dref::rasterizer PRIVATE fmt::fmt Threads::Threads)
