s3dref_add_library(rasterizer)
target_link_libraries(s3dref_rasterizer PUBLIC s3dref::agal_vm PRIVATE Threads::Threads)
s3dref_add_simd_sources(s3dref_rasterizer fast/simd)
