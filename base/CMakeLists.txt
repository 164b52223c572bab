find_package(nlohmann_json REQUIRED)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET spng libdeflate libjpeg libwebp libwebpdemux)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

if(WIN32)
  s3dref_add_library(base WITHOUT posix)
  file(GLOB system_sources os/windows/*.cpp)
  set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  s3dref_add_library(base WITHOUT windows)
endif()
target_include_directories(s3dref_base SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(s3dref_base PUBLIC s3dref::rasterizer
  PRIVATE PkgConfig::image_codecs $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

# stb's loops over bytes are vectorised only at this level.
set_source_files_properties(image/png_writer.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
