pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

s3dref_add_library(record)
target_link_libraries(s3dref_record PUBLIC s3dref::backends PRIVATE PkgConfig::DEFLATE)
