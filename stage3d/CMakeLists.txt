find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(JXR REQUIRED IMPORTED_TARGET libjxr)
pkg_check_modules(STB REQUIRED stb)

s3dref_add_library(stage3d)
# stb's encoder is compiled in, with our floating-point flags, so only its header is needed.
target_include_directories(s3dref_stage3d SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
target_link_libraries(s3dref_stage3d PUBLIC s3dref::rasterizer s3dref::base Eigen3::Eigen
                      PRIVATE fmt::fmt PkgConfig::JXR Threads::Threads)
# libjxr's header defines macros that break other code.
set_source_files_properties(atf/jpeg_xr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
