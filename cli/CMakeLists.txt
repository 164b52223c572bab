find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(s3dref ${sources})
add_executable(s3dref::program ALIAS s3dref)
s3dref_configure(s3dref)
target_compile_definitions(s3dref PRIVATE S3DREF_VERSION="${PROJECT_VERSION}")
target_link_libraries(s3dref PRIVATE
  s3dref::canvas3d s3dref::conform s3dref::record CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
