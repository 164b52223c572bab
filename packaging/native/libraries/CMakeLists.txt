# Builds the libraries that s3dref uses as static ones, from the folders in SOURCES, and installs them with the files
# by which its build finds them. Only the parts that it calls are compiled.
cmake_minimum_required(VERSION 3.25)
project(s3dref_libraries LANGUAGES C CXX)
include(ExternalProject)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The tessellator's and the parser's numbers reach our frames. NDEBUG stays off, as libjxr's assertions stop it
# on damaged files.
add_compile_options(-O2 -w -ffp-contract=off -fno-strict-aliasing)
set(prefix ${CMAKE_INSTALL_PREFIX})

# Sets a variable to the files that match some patterns in a library's folder.
function(find_files variable folder)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/)
  file(GLOB files ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

function(add_static_library name folder)
  cmake_parse_arguments(arg "" WITHOUT "FILES;SEARCH;DEFINE" ${ARGN})
  find_files(files ${folder} ${arg_FILES})
  if(arg_WITHOUT)
    list(FILTER files EXCLUDE REGEX "${arg_WITHOUT}[^/]*$")
  endif()
  add_library(${name} STATIC ${files})
  list(TRANSFORM arg_SEARCH PREPEND ${SOURCES}/${folder}/)
  target_include_directories(${name} PRIVATE ${SOURCES}/${folder} ${arg_SEARCH})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  install(TARGETS ${name} DESTINATION lib)
endfunction()

function(install_headers destination folder)
  find_files(files ${folder} ${ARGN})
  install(FILES ${files} DESTINATION include/${destination})
endfunction()

# The version is the least that s3dref asks of any module.
function(install_module name libraries flags)
  file(CONFIGURE OUTPUT ${name}.pc CONTENT "Name: ${name}\nDescription: static\nVersion: 0.8.0
Libs: -L${prefix}/lib ${libraries}\nCflags: -I${prefix}/include ${flags}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

function(install_package name target headers)
  list(TRANSFORM ARGN PREPEND ${prefix}/lib/)
  file(CONFIGURE OUTPUT ${name}Config.cmake CONTENT "if(NOT TARGET ${target})
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${prefix}/include)
  target_link_libraries(${target} INTERFACE ${ARGN})\nendif()\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}Config.cmake DESTINATION lib/cmake/${name})
  install(DIRECTORY ${SOURCES}/${headers} DESTINATION include)
endfunction()

install_package(CLI11 CLI11::CLI11 cli11/include/CLI)
install_package(Eigen3 Eigen3::Eigen eigen3/Eigen)
install_package(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3/include/nlohmann)
install(DIRECTORY ${SOURCES}/fast-float/include/fast_float ${SOURCES}/highway/hwy DESTINATION include)
install_headers(stb libstb stb_*.h)
install_module(stb "" -I${prefix}/include/stb)

add_static_library(fmt fmtlib FILES src/format.cc SEARCH include)
target_compile_features(fmt PRIVATE cxx_std_20)
install_package(fmt fmt::fmt fmtlib/include/fmt libfmt.a)

add_static_library(z zlib FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c)
# Otherwise it takes macOS for Mac OS 9, and defines this away.
target_compile_definitions(z PRIVATE $<$<PLATFORM_ID:Darwin>:fdopen=fdopen>)
add_static_library(spng libspng FILES spng/spng.c SEARCH ../zlib DEFINE SPNG_STATIC)
install_headers(. libspng spng/spng.h)
install_module(spng "-lspng -lz" -DSPNG_STATIC)

add_static_library(deflate libdeflate FILES lib/*.c lib/*/*.c)
install_headers(. libdeflate libdeflate.h)
install_module(libdeflate -ldeflate "")

add_static_library(xxhash xxhash FILES xxhash.c)
install_headers(. xxhash xxhash.h)
install_module(libxxhash -lxxhash "")

add_static_library(webp libwebp FILES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c
                   WITHOUT "(enc|cost|ssim|mips|msa|writer)")
install_headers(webp libwebp src/webp/*.h)
install_module(libwebp -lwebp "")
install_module(libwebpdemux -lwebp "")

add_static_library(pugixml pugixml FILES src/pugixml.cpp)
install_headers(. pugixml src/*.hpp)
install_module(pugixml -lpugixml "")

add_static_library(tinyobjloader tinyobjloader FILES tiny_obj_loader.cc)
install_headers(. tinyobjloader tiny_obj_loader.h)
install_module(tinyobjloader -ltinyobjloader "")

add_static_library(jxr jxrlib FILES image/*/*.c jxrgluelib/*.c WITHOUT perfTimer
                   SEARCH common/include image/sys jxrgluelib DEFINE __ANSI__ DISABLE_PERF_MEASUREMENT)
target_compile_options(jxr PRIVATE -UWIN32 -Wno-implicit-function-declaration -Wno-incompatible-pointer-types)
install_headers(jxrlib jxrlib common/include/*.h image/sys/windowsmediaphoto.h jxrgluelib/*.h)
install_module(libjxr -ljxr "-I${prefix}/include/jxrlib -D__ANSI__ -DDISABLE_PERF_MEASUREMENT")

add_static_library(GLU libglu FILES src/libtess/*.c WITHOUT priorityq-heap SEARCH include src/include DEFINE NDEBUG)
target_include_directories(GLU PRIVATE ${PROJECT_SOURCE_DIR})
install_headers(GL libglu include/GL/glu.h)
install(DIRECTORY GL DESTINATION include)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(asmjit_options STATIC NO_FOREIGN NO_BUILDER NO_INTROSPECTION NO_LOGGING NO_TEXT NO_VALIDATION)
  list(TRANSFORM asmjit_options PREPEND ASMJIT_)
  add_static_library(asmjit asmjit FILES src/asmjit/core/*.cpp src/asmjit/x86/*.cpp DEFINE NDEBUG ${asmjit_options}
                     WITHOUT "(builder|compiler|formatter|globals|jit|logger|ralocal|rapass|rastack)")
  set_target_properties(asmjit PROPERTIES CXX_STANDARD 17 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  file(CONFIGURE OUTPUT asmjitConfig.cmake CONTENT "add_library(asmjit::asmjit STATIC IMPORTED)
set_target_properties(asmjit::asmjit PROPERTIES IMPORTED_LOCATION ${prefix}/lib/libasmjit.a
  INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include INTERFACE_COMPILE_DEFINITIONS \"${asmjit_options}\")\n")
  install(FILES ${PROJECT_BINARY_DIR}/asmjitConfig.cmake DESTINATION lib/cmake/asmjit)
  install(DIRECTORY ${SOURCES}/asmjit/src/asmjit DESTINATION include FILES_MATCHING PATTERN *.h)
endif()

# Its own build knows which assembly suits each processor.
set(inherited CMAKE_AR CMAKE_RANLIB CMAKE_INSTALL_NAME_TOOL CMAKE_C_COMPILER CMAKE_INSTALL_PREFIX CMAKE_OSX_DEPLOYMENT_TARGET)
if(CMAKE_CROSSCOMPILING)
  list(APPEND inherited CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR)
endif()
foreach(variable IN LISTS inherited)
  list(APPEND jpeg_options -D${variable}=${${variable}})
endforeach()
ExternalProject_Add(jpeg SOURCE_DIR ${SOURCES}/libjpeg-turbo BINARY_DIR jpeg INSTALL_COMMAND ""
  CMAKE_ARGS ${jpeg_options} -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_POSITION_INDEPENDENT_CODE=ON
             -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DCMAKE_C_FLAGS=-w --no-warn-unused-cli --log-level=WARNING
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static)
install(FILES ${PROJECT_BINARY_DIR}/jpeg/libjpeg.a DESTINATION lib)
install(FILES ${PROJECT_BINARY_DIR}/jpeg/jconfig.h DESTINATION include)
install_headers(. libjpeg-turbo jpeglib.h jmorecfg.h jerror.h)
install_module(libjpeg -ljpeg "")

# libepoxy opens the machine's EGL and OpenGL as the program runs.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  file(COPY /usr/include/EGL/eglplatform.h DESTINATION ${generated}/EGL)
  file(COPY /usr/include/KHR ${SOURCES}/libepoxy/include/epoxy DESTINATION ${generated})
  file(CONFIGURE OUTPUT config.h CONTENT "#define ENABLE_EGL 1\n#define ENABLE_GLX 0\n#define ENABLE_X11 0\n")
  add_static_library(epoxy libepoxy FILES src/dispatch_common.c src/dispatch_egl.c SEARCH src DEFINE EGL_NO_X11)
  foreach(api gl egl)
    add_custom_command(OUTPUT ${api}_generated_dispatch.c
      COMMAND python3 ${SOURCES}/libepoxy/src/gen_dispatch.py --source --header --srcdir .
              --includedir ${generated}/epoxy ${SOURCES}/libepoxy/registry/${api}.xml)
    target_sources(epoxy PRIVATE ${api}_generated_dispatch.c)
  endforeach()
  target_include_directories(epoxy PRIVATE ${generated} ${PROJECT_BINARY_DIR})
  target_compile_options(epoxy PRIVATE -Og)  # thousands of stubs, each of which only jumps
  install(DIRECTORY ${generated}/ DESTINATION include)
  install_module(epoxy -lepoxy "")
endif()
