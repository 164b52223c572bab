#!/usr/bin/env bash
# For the packages that are made from the archives.

version=$(sed -n 's/^project(s3dref VERSION \([^ ]*\).*/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../CMakeLists.txt")

this_platform() {
  echo "$(uname | sed 's/Linux/linux/; s/Darwin/macos/')-$(uname -m | sed s/arm64/aarch64/)"
}

# `unpack_archive DIST OS-ARCH FOLDER` prints the prefix that it made within FOLDER.
unpack_archive() {
  local name=s3dref-$version-$2
  if [[ -f $1/$name.zip ]]; then
    unzip -q "$1/$name.zip" -d "$3" || return
  elif [[ -f $1/$name.tar.gz ]]; then
    tar -xzf "$1/$name.tar.gz" -C "$3" || return
  else
    echo "$1 has no archive $name; './dev package $2' makes it" >&2
    return 2
  fi
  echo "$3/$name"
}
