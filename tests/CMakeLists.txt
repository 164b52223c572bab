find_package(GTest REQUIRED)

set(S3DREF_SHARED_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Recorded scenes and files; the tests that read them are skipped where it is absent")

set(skipped 77)
add_library(test_main OBJECT support/main.cpp)
s3dref_configure(test_main)
target_compile_definitions(test_main PRIVATE S3DREF_SKIPPED=${skipped})
target_link_libraries(test_main PUBLIC GTest::gmock GTest::gtest)

# CTest's <name>.<part>: the tests of <name>_test that match a filter. Further arguments go into its environment.
function(s3dref_add_test_part name part filter)
  add_test(NAME ${name}.${part} COMMAND ${name}_test --gtest_brief=1 --gtest_filter=${filter}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment S3DREF_SHARED_DATA=${S3DREF_SHARED_DATA} ${ARGN})
  set_tests_properties(${name}.${part} PROPERTIES SKIP_RETURN_CODE ${skipped} ENVIRONMENT "${environment}")
endfunction()

# A GoogleTest program, <name>_test, from the .cpp files of the current folder. CTest runs it in SHARDS processes,
# and shows one as skipped if any of its tests is. So each suite or test in MAY_SKIP gets a process of its own.
function(s3dref_add_test name)
  cmake_parse_arguments(arg "" SHARDS "LIBRARIES;MAY_SKIP" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  s3dref_configure(${name}_test)
  # Tests spend their time in the libraries; optimising their own code only slows the build.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} test_main)
  foreach(part IN LISTS arg_MAY_SKIP)
    s3dref_add_test_part(${name} ${part} ${part}:${part}.*)
    string(APPEND apart ${part}:${part}.*:)
  endforeach()
  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    s3dref_add_test_part(${name} ${shard} *-${apart} GTEST_TOTAL_SHARDS=${arg_SHARDS} GTEST_SHARD_INDEX=${shard})
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_test(NAME layering COMMAND ${CMAKE_COMMAND} "-DLAYERS=${S3DREF_LAYERS}" -DROOT=${PROJECT_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)
