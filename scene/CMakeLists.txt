find_package(nlohmann_json REQUIRED)
# XXH3 gives the same hashes only from xxHash 0.8 on.
pkg_check_modules(scene_codecs REQUIRED IMPORTED_TARGET spng libdeflate libjpeg libwebp libwebpdemux libxxhash>=0.8.0)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

s3dref_add_library(scene)
target_include_directories(s3dref_scene SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(s3dref_scene
  PUBLIC s3dref::stage3d
  PRIVATE PkgConfig::scene_codecs $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt Threads::Threads)

# stb's loops over bytes are vectorised only at this level.
set_source_files_properties(png_writer.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
