s3dref_add_library(rasterizer SUBFOLDERS reference)
target_link_libraries(s3dref_rasterizer PUBLIC s3dref::agal_vm PRIVATE Threads::Threads)
