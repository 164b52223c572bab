cmake_minimum_required(VERSION 3.25)
project(s3dref VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A bit-exact reference rasterizer for Adobe Stage3D")

option(S3DREF_BUILD_TESTS "Build the tests, examples and benchmarks" OFF)
option(S3DREF_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(S3DREF_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Within another project, only what it links is built.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT S3DREF_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()

include(cmake/Targets.cmake)
include(cmake/InstructionSets.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Each folder may use only those before it; tests/layering.cmake holds the includes to that.
set(S3DREF_LAYERS agal_vm rasterizer base stage3d scene harness oracle capi canvas3d backends conform record cli)
set(S3DREF_LAST_LAYER cli CACHE STRING "Within another project: leave out later folders, and the libraries they need")
foreach(layer IN LISTS S3DREF_LAYERS)
  add_subdirectory(${layer} ${on_demand})
  if(layer STREQUAL S3DREF_LAST_LAYER)
    break()
  endif()
endforeach()

if(S3DREF_INSTALL)
  include(cmake/Install.cmake)
endif()

if(S3DREF_BUILD_TESTS)
  enable_testing()
  foreach(folder tests examples bench)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
elseif(PROJECT_IS_TOP_LEVEL AND S3DREF_LAST_LAYER STREQUAL cli)
  add_subdirectory(tests/matrix EXCLUDE_FROM_ALL)  # so that the packages' own objects can be compared
endif()
