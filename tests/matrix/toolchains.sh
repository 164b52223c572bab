#!/usr/bin/env bash
# `prepare_toolchain NAME FOLDER` fetches what a toolchain needs into FOLDER. It sets `cmake_options`, `runner`
# (the words before a program that it builds) and the variables that pkg-config reads.

# The C libraries of the layers up to scene/.
codec_packages=(libdeflate{0,-dev} libjpeg62-turbo{,-dev} libjxr{0,-dev} libspng{0,-dev} libstb-dev
  libwebp{7,demux2,-dev} libxxhash{0,-dev} zlib1g{,-dev})

# `unpack_packages ARCHITECTURE SYSROOT PACKAGE...` uses package lists of its own, and installs nothing.
unpack_packages() {
  local architecture=$1 sysroot=$2 package
  shift 2
  local apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    -o "Dir::State=$sysroot/apt" -o Dir::State::status=/dev/null -o "Dir::Cache=$sysroot/apt"
    -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -f $sysroot/complete ]]; then
    mkdir -p "$sysroot/apt/lists/partial"
    "${apt[@]}" update
    (cd "$sysroot/apt" && "${apt[@]}" download "$@")
    for package in "$sysroot"/apt/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done
    touch "$sysroot/complete"
  fi
  export PKG_CONFIG_SYSROOT_DIR=$sysroot
  PKG_CONFIG_LIBDIR=$(echo "$sysroot"/usr/lib/*/pkgconfig)
  export PKG_CONFIG_LIBDIR
}

# shellcheck disable=SC2034
prepare_toolchain() {
  local sysroot=$2/sysroot
  runner=()
  case $1 in
    gcc) cmake_options=(-DCMAKE_CXX_COMPILER=g++) ;;
    clang) cmake_options=(-DCMAKE_CXX_COMPILER=clang++) ;;
    conda)
      [[ -d $2/conda ]] || micromamba create --yes --quiet --prefix "$2/conda" --channel conda-forge \
        gxx_linux-64 libhwy eigen fmt nlohmann_json
      unpack_packages amd64 "$sysroot" "${codec_packages[@]}"
      cmake_options=("-DCMAKE_PREFIX_PATH=$2/conda;$sysroot/usr" -DPKG_CONFIG_USE_CMAKE_PREFIX_PATH=OFF
        "-DCMAKE_C_COMPILER=$2/conda/bin/x86_64-conda-linux-gnu-gcc"
        "-DCMAKE_CXX_COMPILER=$2/conda/bin/x86_64-conda-linux-gnu-g++"
        "-DCMAKE_EXE_LINKER_FLAGS=-L$sysroot/usr/lib/x86_64-linux-gnu -Wl,-rpath-link,$sysroot/lib/x86_64-linux-gnu")
      ;;
    *)
      echo "unknown toolchain '$1': there are gcc, clang and conda" >&2
      return 2
      ;;
  esac
}
