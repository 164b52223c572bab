foreach(engine fast reference)
  add_test(NAME suite.${engine} COMMAND s3dref test ${PROJECT_SOURCE_DIR}/reference_images --engine ${engine})
endforeach()

foreach(check current faults-apply)
  add_test(NAME suite.${check} COMMAND python3 -B -m tools.suite ${check}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
