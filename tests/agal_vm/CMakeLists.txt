find_package(nlohmann_json REQUIRED)
s3dref_add_test(agal_vm LIBRARIES s3dref::agal_vm fmt::fmt nlohmann_json::nlohmann_json)
# For reading the recorded vectors, without waiting for all the layers in between.
target_sources(agal_vm_test PRIVATE ${PROJECT_SOURCE_DIR}/scene/base64.cpp ${PROJECT_SOURCE_DIR}/scene/files.cpp)
