find_package(nlohmann_json REQUIRED)
s3dref_add_test(agal_vm LIBRARIES s3dref::agal_vm fmt::fmt nlohmann_json::nlohmann_json)
