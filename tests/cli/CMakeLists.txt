find_package(nlohmann_json REQUIRED)

s3dref_add_test(cli SHARDS 2 LIBRARIES s3dref::scene nlohmann_json::nlohmann_json fmt::fmt)
target_compile_definitions(cli_test PRIVATE S3DREF_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(cli_test s3dref)
