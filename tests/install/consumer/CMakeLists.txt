cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(S3DREF_URL)
  set(settings "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_STANDARD} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  include(FetchContent)
  FetchContent_Declare(s3dref GIT_REPOSITORY ${S3DREF_URL} GIT_TAG main)
  FetchContent_MakeAvailable(s3dref)
  if(NOT settings STREQUAL
     "${CMAKE_CXX_FLAGS} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_STANDARD} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    message(FATAL_ERROR "s3dref changed its user's settings")
  endif()
  if(TARGET scene_test)
    message(FATAL_ERROR "s3dref brought its tests")
  endif()
else()
  find_package(s3dref 0.1 REQUIRED)
endif()

add_executable(first_frame first_frame.cpp)
target_link_libraries(first_frame PRIVATE s3dref::scene)

add_executable(canvas_examples canvas/main.cpp canvas/cubes.cpp canvas/lightmap_room.cpp)
target_link_libraries(canvas_examples PRIVATE s3dref::canvas3d)
