#!/usr/bin/env bash
# require_packages GROUP installs the Debian packages listed in tools/packages/GROUP/*.txt.

require_packages() {
  local lists wanted missing=() package
  lists=$(dirname "${BASH_SOURCE[0]}")/packages/$1
  mapfile -t wanted < <(sed -e 's/ *#.*//' -e '/^$/d' "$lists"/*.txt | sort -u)

  if ! command -v apt-get >/dev/null; then
    [[ -f ${build:-}/build.ninja ]] ||
      echo "Not a Debian system, so nothing is installed. You need your system's equivalents of: ${wanted[*]}" >&2
    return 0
  fi

  local installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

install_packages() {
  local sudo=()
  echo "Installing $*" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}
