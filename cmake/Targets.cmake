# How every target of this project is compiled.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

function(s3dref_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # These follow the user's flags on the command line, so -ffast-math there cannot change our bits.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno -fno-semantic-interposition
    -Wall -Wextra -Wshadow $<$<BOOL:${S3DREF_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# The library of the current folder, s3dref::<name>: its .cpp files at any depth, but for those in simd/ and in the
# folders after WITHOUT. Headers under include/ are public; all others are included by their path from the root.
function(s3dref_add_library name)
  cmake_parse_arguments(arg "" "" WITHOUT ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(folder simd ${arg_WITHOUT})
    list(FILTER sources EXCLUDE REGEX "(^|/)${folder}/")
  endforeach()
  add_library(s3dref_${name} STATIC ${sources})
  add_library(s3dref::${name} ALIAS s3dref_${name})
  s3dref_configure(s3dref_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(s3dref_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
endfunction()
