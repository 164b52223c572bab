if(NOT TARGET s3dref::scene)
  return()
endif()
file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER entries EXCLUDE REGEX "\\.")
s3dref_add_library(oracle SUBFOLDERS ${entries})

find_package(nlohmann_json REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
target_link_libraries(s3dref_oracle
  PUBLIC s3dref::scene nlohmann_json::nlohmann_json fmt::fmt
  PRIVATE PkgConfig::XXHASH Threads::Threads)
