find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(model_parsers REQUIRED IMPORTED_TARGET pugixml tinyobjloader)
# From the archive we get GLU's tessellator alone; the shared library would load OpenGL.
find_library(S3DREF_GLU_ARCHIVE libGLU.a REQUIRED)
add_library(s3dref_tessellator STATIC IMPORTED GLOBAL)
set_target_properties(s3dref_tessellator PROPERTIES IMPORTED_LOCATION ${S3DREF_GLU_ARCHIVE})

s3dref_add_library(canvas3d)
target_include_directories(s3dref_canvas3d SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(s3dref_canvas3d PUBLIC s3dref::scene Eigen3::Eigen
                      PRIVATE PkgConfig::model_parsers s3dref_tessellator fmt::fmt)
