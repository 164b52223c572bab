find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(model_parsers REQUIRED IMPORTED_TARGET pugixml tinyobjloader)

s3dref_add_library(canvas3d)
target_link_libraries(s3dref_canvas3d PUBLIC s3dref::scene Eigen3::Eigen
                      PRIVATE PkgConfig::model_parsers fmt::fmt)
