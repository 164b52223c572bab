s3dref_add_library(agal_vm)
target_link_libraries(s3dref_agal_vm PRIVATE fmt::fmt)
s3dref_add_simd_sources(s3dref_agal_vm simd)

# Without asmjit, shaders are only interpreted. -DCMAKE_DISABLE_FIND_PACKAGE_asmjit=ON leaves it out.
if("avx2" IN_LIST S3DREF_INSTRUCTION_SETS OR "avx512" IN_LIST S3DREF_INSTRUCTION_SETS)
  find_package(asmjit QUIET)
endif()
if(asmjit_FOUND)
  target_link_libraries(s3dref_agal_vm PRIVATE asmjit::asmjit)
  target_compile_definitions(s3dref_agal_vm PRIVATE S3DREF_HAS_ASMJIT)
endif()
