# CTest runs each target on its seeds. The fuzz preset also builds libFuzzer's program.
set(libraries s3dref::conform s3dref::record s3dref::canvas3d fmt::fmt)
s3dref_add_test(fuzz LIBRARIES ${libraries})

if(S3DREF_LIBFUZZER)
  file(GLOB sources CONFIGURE_DEPENDS *target.cpp libfuzzer/*.cpp)
  add_executable(fuzzer ${sources})
  s3dref_configure(fuzzer)
  target_compile_definitions(fuzzer PRIVATE S3DREF_LIBFUZZER)
  target_link_libraries(fuzzer PRIVATE ${libraries} GTest::gtest)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

  # Tracing the comparisons made for each pixel would take most of the time, and tells nothing about the input.
  foreach(folder agal_vm rasterizer)
    get_directory_property(pixel_code DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
    list(REMOVE_ITEM pixel_code s3dref_agal_vm)
    set_property(TARGET ${pixel_code} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()
