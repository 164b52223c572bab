cmake_minimum_required(VERSION 3.25)
project(s3dref VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A bit-exact reference rasterizer for Adobe Stage3D")

option(S3DREF_BUILD_TESTS "Build the tests, examples and benchmarks" OFF)
option(S3DREF_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

include(cmake/Targets.cmake)
include(cmake/InstructionSets.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Each folder may use only those before it; tests/layering.cmake holds the includes to that.
set(S3DREF_LAYERS agal_vm rasterizer stage3d scene canvas3d oracle backends capi cli)
foreach(layer IN LISTS S3DREF_LAYERS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()

if(S3DREF_BUILD_TESTS)
  enable_testing()
  foreach(folder tests examples bench)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
