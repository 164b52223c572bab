find_package(benchmark REQUIRED)

# A program, s3dref_<folder>, from the .cpp files of a folder.
function(s3dref_add_benchmark folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(s3dref_${folder} ${sources})
  s3dref_configure(s3dref_${folder})
  # They only wait for the code that they measure.
  target_compile_options(s3dref_${folder} PRIVATE -O0)
  target_link_libraries(s3dref_${folder} PRIVATE s3dref::conform fmt::fmt ${ARGN})
endfunction()

s3dref_add_benchmark(micro benchmark::benchmark)
s3dref_add_benchmark(sharpness)
set_target_properties(s3dref_sharpness PROPERTIES EXCLUDE_FROM_ALL ON)
