# The .cpp files of a simd/ folder are compiled once for each instruction set, with no -m flag: Highway's
# pragmas enable the instructions for our kernels alone (see agal_vm/lanes.h).

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(native_sets avx512 avx2 sse4)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(native_sets neon)
endif()
set(S3DREF_INSTRUCTION_SETS ${native_sets} scalar CACHE STRING "The fast engine's instruction sets")

# Only the headers: loading libhwy 1.0 calibrates a timer, which takes longer than a small render.
find_path(S3DREF_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

function(s3dref_add_simd_sources target folder)
  set(highway_avx512 HWY_AVX3)
  set(highway_avx2 HWY_AVX2)
  set(highway_sse4 HWY_SSE4)
  set(highway_neon HWY_NEON)
  set(highway_scalar HWY_EMU128)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)

  foreach(isa IN LISTS S3DREF_INSTRUCTION_SETS)
    set(kernels ${target}_${isa})
    add_library(${kernels} OBJECT ${sources})
    s3dref_configure(${kernels})
    set_target_properties(${kernels} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${kernels} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_include_directories(${kernels} SYSTEM PRIVATE ${S3DREF_HIGHWAY_INCLUDE_DIR})
    target_compile_definitions(${kernels} PRIVATE S3DREF_ISA=${isa} HWY_BASELINE_TARGETS=${highway_${isa}}
                               HWY_COMPILE_ONLY_STATIC HWY_IS_DEBUG_BUILD=0 HWY_BROKEN_EMU128=0)
    # Highway distrusts its plain C++ target before GCC 12.3, for a bug in the auto-vectoriser.
    target_compile_options(${kernels} PRIVATE -fno-tree-vectorize -Wno-psabi $<$<CONFIG:Release>:$<IF:$<STREQUAL:${isa},scalar>,-O1,-O2>>)
    # GCC does not align Windows' stack for the wide vectors that it spills there (its bug 54412).
    if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      target_compile_options(${kernels} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${kernels}>)
    string(TOUPPER ${isa} name)
    target_compile_definitions(${target} PRIVATE S3DREF_HAS_${name})
  endforeach()
endfunction()
