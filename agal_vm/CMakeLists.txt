s3dref_add_library(agal_vm)
target_link_libraries(s3dref_agal_vm PRIVATE fmt::fmt)
s3dref_add_simd_sources(s3dref_agal_vm simd)

# Without a static asmjit, shaders are only interpreted. -DCMAKE_DISABLE_FIND_PACKAGE_asmjit=ON leaves it out.
if(S3DREF_INSTRUCTION_SETS MATCHES avx)
  find_package(asmjit QUIET)
endif()
if(asmjit_FOUND)
  get_target_property(asmjit_kind asmjit::asmjit TYPE)
endif()
if(asmjit_kind STREQUAL STATIC_LIBRARY)
  # Its archive is installed with ours, so that users of the static libraries need no further package.
  include(GNUInstallDirs)
  target_link_libraries(s3dref_agal_vm PRIVATE $<BUILD_INTERFACE:asmjit::asmjit>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/libs3dref_asmjit.a>)
  target_compile_definitions(s3dref_agal_vm PRIVATE S3DREF_HAS_ASMJIT)
  set(asmjit_link_flag -ls3dref_asmjit PARENT_SCOPE)
  if(S3DREF_INSTALL)
    install(FILES $<TARGET_FILE:asmjit::asmjit> RENAME libs3dref_asmjit.a TYPE LIB COMPONENT cxx)
  endif()
endif()
