add_test(NAME report COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:s3dref>)
set_tests_properties(report PROPERTIES SKIP_RETURN_CODE 77)
