# hash_scenes alone, for the toolchains that lack the libraries of the later layers and of the tests.
cmake_minimum_required(VERSION 3.25)
project(hash_scenes LANGUAGES C CXX)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(S3DREF_LAST_LAYER scene CACHE STRING "")
add_subdirectory(../../.. s3dref)

add_executable(hash_scenes ../hash_scenes.cpp ../host_settings.cpp)
target_include_directories(hash_scenes PRIVATE ../../..)
target_link_libraries(hash_scenes PRIVATE s3dref::scene)

file(WRITE ${PROJECT_BINARY_DIR}/title
     "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ${CMAKE_BUILD_TYPE}, ${CMAKE_SYSTEM_PROCESSOR}")
