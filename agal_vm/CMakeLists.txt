s3dref_add_library(agal_vm)
target_link_libraries(s3dref_agal_vm PRIVATE fmt::fmt)
s3dref_add_simd_sources(s3dref_agal_vm simd)
