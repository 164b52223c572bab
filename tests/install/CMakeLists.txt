# A sanitized library cannot be used from a plain program.
if(NOT S3DREF_INSTALL OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

foreach(check package links docs find_package fetch_content crate npm action setup releases)
  add_test(NAME install.${check}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${check} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  # All write the build's install_manifest.txt.
  set_tests_properties(install.${check} PROPERTIES RESOURCE_LOCK installation)
endforeach()
