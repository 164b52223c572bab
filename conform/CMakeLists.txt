s3dref_add_library(conform)
target_link_libraries(s3dref_conform PUBLIC s3dref::backends PRIVATE PkgConfig::XXHASH)
