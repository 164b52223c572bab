s3dref_add_test(record LIBRARIES s3dref::record fmt::fmt)

add_test(NAME record.browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:s3dref>)
set_tests_properties(record.browser PROPERTIES SKIP_RETURN_CODE 77)
