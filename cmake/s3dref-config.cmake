include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
find_dependency(PkgConfig)
find_dependency(Threads)

# The static libraries name these targets as their folders' CMakeLists.txt do.
pkg_check_modules(JXR QUIET IMPORTED_TARGET libjxr)
pkg_check_modules(XXHASH QUIET IMPORTED_TARGET libxxhash)
pkg_check_modules(scene_codecs QUIET IMPORTED_TARGET spng libdeflate libjpeg libwebp libwebpdemux libxxhash)
pkg_check_modules(model_parsers QUIET IMPORTED_TARGET pugixml tinyobjloader)
if(NOT (JXR_FOUND AND scene_codecs_FOUND AND model_parsers_FOUND))
  set(s3dref_FOUND FALSE)
  set(s3dref_NOT_FOUND_MESSAGE
      "s3dref needs the development files of libjxr, spng, libdeflate, libjpeg-turbo, libwebp, \
libxxhash, pugixml and tinyobjloader")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/s3dref-targets.cmake)
