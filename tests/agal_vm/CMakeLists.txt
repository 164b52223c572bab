find_package(nlohmann_json REQUIRED)
# scene is for reading the recorded vectors.
s3dref_add_test(agal_vm MAY_SKIP AgalRecordings LIBRARIES s3dref::scene fmt::fmt nlohmann_json::nlohmann_json)
