find_package(Eigen3 REQUIRED NO_MODULE)

foreach(name brightness_quad textured_cube make_assets)
  add_executable(${name} ${name}.cpp)
  s3dref_configure(${name})
  target_link_libraries(${name} PRIVATE s3dref::scene Eigen3::Eigen)
endforeach()
target_include_directories(make_assets SYSTEM PRIVATE ${STB_INCLUDE_DIR})

# A test there compares the programs' pictures with those of the scenes.
add_dependencies(cli_test brightness_quad textured_cube)

add_executable(canvas_examples canvas/main.cpp canvas/cubes.cpp canvas/lightmap_room.cpp)
s3dref_configure(canvas_examples)
target_link_libraries(canvas_examples PRIVATE s3dref::canvas3d)
add_dependencies(cli_test canvas_examples)
