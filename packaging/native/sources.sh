#!/usr/bin/env bash
# `fetch_sources FOLDER` unpacks Debian 12's sources of the libraries, each in a folder of its package's name. Every
# platform is built from these, so that all decode a picture alike.

patched_sources=(asmjit cli11 eigen3 fmtlib highway libdeflate libglu libjpeg-turbo libspng libstb libwebp
  nlohmann-json3 pugixml tinyobjloader xxhash zlib)
# As their makers released them: we replace their build systems.
plain_sources=(fast-float jxrlib libepoxy)

fetch_sources() (
  [[ -d $1 ]] && return
  if ! command -v apt-get >/dev/null; then
    echo "$1 is missing: make it on Debian with './dev package sources', and copy it here" >&2
    return 2
  fi
  local draft=$1.partial downloads=$1.partial/downloads name
  rm -rf "$draft"
  mkdir -p "$downloads/lists/partial"
  cd "$downloads" || return
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main" \
    >sources.list
  local apt=(apt-get -qq -o "Dir::State=$PWD" -o "Dir::Cache=$PWD" -o "Dir::Etc::SourceList=$PWD/sources.list"
    -o Dir::Etc::SourceParts=- -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source --only-source --download-only "${patched_sources[@]}" >/dev/null
  "${apt[@]}" source --only-source --tar-only "${plain_sources[@]}" >/dev/null
  for name in "${patched_sources[@]}"; do
    dpkg-source --no-check --no-copy --extract "$name"_*.dsc "../$name" >/dev/null # apt has checked them
  done
  for name in "${plain_sources[@]}"; do
    mkdir "../$name"
    tar --extract --file "$name"_*.orig.tar.* --directory "../$name" --strip-components 1
  done
  cd .. || return
  # On Windows, libjxr would cut pointers to 32 bits, and define a function that the C library has.
  sed -i 's/#if __LP64__/#if __SIZEOF_POINTER__ == 8/' jxrlib/image/sys/ansi.h
  sed -i 's/_byteswap_ulong/jxr_byteswap/g' jxrlib/image/*/*.[ch]
  rm -rf downloads
  mv "$draft" "$1"
)

# `copy_licences SOURCES FOLDER`
copy_licences() {
  local name file
  for name in "${patched_sources[@]}" "${plain_sources[@]}"; do
    mkdir -p "$2/$name"
    for file in "$1/$name"/{debian/copyright,LICENSE*,COPYING,COPYING.MPL2,PATENTS,README.ijg}; do
      [[ ! -f $file ]] || cp "$file" "$2/$name"
    done
  done
}
