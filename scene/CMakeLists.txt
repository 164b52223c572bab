# XXH3 gives the same hashes only from xxHash 0.8 on.
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash>=0.8.0)

s3dref_add_library(scene)
target_link_libraries(s3dref_scene PUBLIC s3dref::stage3d PRIVATE PkgConfig::XXHASH fmt::fmt)
