s3dref_add_library(oracle)
target_link_libraries(s3dref_oracle PUBLIC s3dref::harness PRIVATE Threads::Threads)
s3dref_add_simd_sources(s3dref_oracle range/simd)
