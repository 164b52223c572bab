if(NOT S3DREF_GL_BACKEND)
  return()
endif()
s3dref_add_test(backends LIBRARIES s3dref::backends s3dref::scene fmt::fmt MAY_SKIP Gl.PassesTheSharedCases
                Gl.KeepsTheFillRuleAndTheSamplePattern Gl.SaysOnceThatItTakesOtherSampleCounts)
target_sources(backends_test PRIVATE ../shared_data/renderings.cpp)
get_directory_property(parts TESTS)
set_property(TEST ${parts} APPEND PROPERTY ENVIRONMENT
  "TSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/mesa_races.txt'")

# An empty file hides the library of OpenGL ES, which leaves desktop OpenGL or nothing.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/without_es/libGLESv2.so.2 "")
s3dref_add_test_part(backends without_es Gl.ClearsOnlyTheChosenBuffers:Gl.WorksFromAnyThread)
set_tests_properties(backends.without_es PROPERTIES
  ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR}/without_es)
