find_package(nlohmann_json REQUIRED)
s3dref_add_test(base LIBRARIES s3dref::scene nlohmann_json::nlohmann_json fmt::fmt)
