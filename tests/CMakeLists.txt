find_package(GTest REQUIRED)

set(S3DREF_SHARED_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Recorded scenes and files; the tests that read them are skipped where it is absent")

# A GoogleTest program, <name>_test, from the .cpp files of the current folder. CTest runs it in
# SHARDS processes.
function(s3dref_add_test name)
  cmake_parse_arguments(arg "" SHARDS LIBRARIES ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  s3dref_configure(${name}_test)
  # Tests spend their time in the libraries; optimising their own code only slows the build.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  math(EXPR last "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last})
    add_test(NAME ${name}.${shard} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}.${shard} PROPERTIES ENVIRONMENT
      "GTEST_TOTAL_SHARDS=${arg_SHARDS};GTEST_SHARD_INDEX=${shard};S3DREF_SHARED_DATA=${S3DREF_SHARED_DATA}")
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_test(NAME layering COMMAND ${CMAKE_COMMAND} "-DLAYERS=${S3DREF_LAYERS}" -DROOT=${PROJECT_SOURCE_DIR}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)
