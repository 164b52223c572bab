include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
find_dependency(PkgConfig)
find_dependency(Threads)

# The static libraries name these targets as their folders' CMakeLists.txt do.
pkg_check_modules(JXR QUIET IMPORTED_TARGET libjxr)
pkg_check_modules(XXHASH QUIET IMPORTED_TARGET libxxhash)
pkg_check_modules(image_codecs QUIET IMPORTED_TARGET spng libdeflate libjpeg libwebp libwebpdemux)
pkg_check_modules(model_parsers QUIET IMPORTED_TARGET pugixml tinyobjloader)
find_library(S3DREF_GLU_ARCHIVE libGLU.a)
if(NOT (JXR_FOUND AND XXHASH_FOUND AND image_codecs_FOUND AND model_parsers_FOUND AND S3DREF_GLU_ARCHIVE))
  set(s3dref_FOUND FALSE)
  set(s3dref_NOT_FOUND_MESSAGE
      "s3dref needs the development files of libjxr, spng, libdeflate, libjpeg-turbo, libwebp, \
libxxhash, pugixml, tinyobjloader and GLU")
  return()
endif()
if(NOT TARGET s3dref_tessellator)
  add_library(s3dref_tessellator STATIC IMPORTED)
  set_target_properties(s3dref_tessellator PROPERTIES IMPORTED_LOCATION ${S3DREF_GLU_ARCHIVE})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/s3dref-targets.cmake)
