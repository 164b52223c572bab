add_library(s3dref_c SHARED c_api.cpp)
add_library(s3dref::c ALIAS s3dref_c)
s3dref_configure(s3dref_c)
# C++20 is needed to build it, and not to use it.
set_target_properties(s3dref_c PROPERTIES INTERFACE_COMPILE_FEATURES "" VERSION ${PROJECT_VERSION} SOVERSION 0
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(s3dref_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(s3dref_c PRIVATE S3DREF_VERSION="${PROJECT_VERSION}")
target_link_libraries(s3dref_c PRIVATE s3dref::oracle)
target_link_options(s3dref_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
