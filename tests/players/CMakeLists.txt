add_test(NAME players COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:s3dref>)
set_tests_properties(players PROPERTIES SKIP_RETURN_CODE 77)
