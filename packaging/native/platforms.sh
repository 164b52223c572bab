#!/usr/bin/env bash
# How each platform is compiled for and run, for the packages and for tests/matrix/.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
package_work=$checkout/build/package
# shellcheck source=tools/packages.sh
source "$checkout/tools/packages.sh"
# shellcheck source=packaging/archives.sh
source "$checkout/packaging/archives.sh"
# shellcheck source=packaging/native/sources.sh
source "$checkout/packaging/native/sources.sh"

oldest_macos=14.0 # the first with std::pmr

# `use_platform OS-ARCH` sets `toolchain` (CMake's options), `runner` (the words before a program of that platform),
# `program_suffix` and `runtime_licences`.
# shellcheck disable=SC2034
use_platform() {
  # Unless it is dropped, std::random_device would need glibc 2.36.
  local compilers linking='-static-libstdc++ -static-libgcc -Wl,--gc-sections'
  toolchain=() runner=() program_suffix='' runtime_licences=(/usr/share/doc/gcc-12-base/copyright)
  case $1 in
    linux-x86_64) compilers=(x86_64-linux-gnu-g{cc,++}) ;;
    linux-aarch64)
      require_packages aarch64
      compilers=(aarch64-linux-gnu-g{cc,++})
      runner=(qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu)
      toolchain=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        "-DCMAKE_CROSSCOMPILING_EMULATOR=$(IFS=';' && echo "${runner[*]}")")
      ;;
    windows-x86_64)
      require_packages windows
      require_packages wine
      compilers=(x86_64-w64-mingw32-g{cc,++}-posix) linking=-static
      toolchain=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64)
      use_utf8_paths "${compilers[1]}"
      runner=(env "WINEPREFIX=$package_work/wine" WINEDEBUG=-all LC_ALL=C.UTF-8 wine) program_suffix=.exe
      runtime_licences+=(/usr/share/doc/mingw-w64-common/copyright)
      ;;
    macos-aarch64 | macos-x86_64)
      compilers=(clang clang++) linking='' runtime_licences=()
      toolchain=("-DCMAKE_OSX_DEPLOYMENT_TARGET=$oldest_macos")
      [[ $1 == "$(this_platform)" ]] || use_zig_for_macos "${1#*-}"
      ;;
    *)
      echo "cannot build '$1' here; './dev help' lists the packages" >&2
      return 2
      ;;
  esac
  toolchain+=(-G Ninja "-DCMAKE_C_COMPILER=${compilers[0]}" "-DCMAKE_CXX_COMPILER=${compilers[1]}"
    "-DCMAKE_EXE_LINKER_FLAGS=$linking" "-DCMAKE_SHARED_LINKER_FLAGS=$linking")
}

# Before 12.3, GCC's std::filesystem::path gives UTF-8 on Windows, but takes Latin-1 (its bug 95048).
use_utf8_paths() {
  local headers=$package_work/mingw_headers original
  toolchain+=("-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$headers")
  original=$("$1" -print-file-name=include/c++/bits/fs_path.h)
  [[ $headers/bits/fs_path.h -nt $original ]] && return
  mkdir -p "$headers/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' "$original" \
    >"$headers/bits/fs_path.h"
}

# Enough to compile and link for a Mac without one. As nothing is run, nothing is optimised.
use_zig_for_macos() {
  local zig=$package_work/zig tool options
  [[ -d $zig ]] || micromamba create --yes --quiet --prefix "$zig" --channel conda-forge zig=0.15
  for tool in cc c++ ar ranlib; do
    [[ $tool == c* ]] && options="-target $1-macos.$oldest_macos -O0 -g0 -fno-sanitize=undefined" || options=''
    printf '#!/bin/sh\nexec %q %s "$@" %s\n' "$zig/bin/zig" "$tool" "$options" >"$zig/$1-$tool"
    chmod +x "$zig/$1-$tool"
  done
  compilers=("$zig/$1"-{cc,c++})
  toolchain=(-DCMAKE_SYSTEM_NAME=Darwin "-DCMAKE_SYSTEM_PROCESSOR=$1" -DCMAKE_INSTALL_NAME_TOOL=true
    "-DCMAKE_AR=$zig/$1-ar" "-DCMAKE_RANLIB=$zig/$1-ranlib")
}

build_folder() {
  cmake --build "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
}

# `build_libraries OS-ARCH` does as use_platform, and makes `toolchain` and pkg-config find static libraries.
build_libraries() {
  local folder=$package_work/$1/libraries
  unset CFLAGS CXXFLAGS LDFLAGS # they are meant for this machine
  use_platform "$1"
  require_packages package
  fetch_sources "$package_work/sources"
  cmake -S "$checkout/packaging/native/libraries" -B "$folder" "${toolchain[@]}" "-DSOURCES=$package_work/sources" \
    "-DCMAKE_INSTALL_PREFIX=$folder/installed" --log-level=WARNING --no-warn-unused-cli
  build_folder "$folder"
  cmake --install "$folder" >/dev/null
  toolchain+=("-DCMAKE_PREFIX_PATH=$folder/installed")
  export PKG_CONFIG_LIBDIR=$folder/installed/lib/pkgconfig PKG_CONFIG_PATH=''
}

# `build_for_platform OS-ARCH TARGET...` builds in $package_work/OS-ARCH/s3dref.
build_for_platform() {
  local folder=$package_work/$1/s3dref
  build_libraries "$1"
  cmake -S "$checkout" -B "$folder" "${toolchain[@]}" -DCMAKE_BUILD_TYPE=Release '-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG' \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_INSTALL_LIBDIR=lib --log-level=WARNING
  build_folder "$folder" --target "${@:2}"
}
