foreach(engine fast reference)
  add_test(NAME suite.${engine} COMMAND s3dref test ${PROJECT_SOURCE_DIR}/reference_images --engine ${engine})
endforeach()

foreach(check current faults-apply)
  add_test(NAME suite.${check} COMMAND python3 -B -m tools.suite ${check}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_executable(print_depth_stencil print_depth_stencil.cpp)
s3dref_configure(print_depth_stencil)
target_link_libraries(print_depth_stencil PRIVATE s3dref::scene)
add_test(NAME suite.depth-stencil COMMAND python3 -B -m tools.suite depth-stencil $<TARGET_FILE:print_depth_stencil>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
