add_executable(hash_scenes hash_scenes.cpp host_settings.cpp)
s3dref_configure(hash_scenes)
target_link_libraries(hash_scenes PRIVATE s3dref::scene)

add_executable(hash_ranges EXCLUDE_FROM_ALL hash_ranges.cpp)
s3dref_configure(hash_ranges)
target_link_libraries(hash_ranges PRIVATE s3dref::oracle)

add_executable(write_random_scenes write_random_scenes.cpp)
s3dref_configure(write_random_scenes)
target_link_libraries(write_random_scenes PRIVATE s3dref::conform)

add_test(NAME matrix COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/quick ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
