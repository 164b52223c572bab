#!/usr/bin/env bash
# What differs on Windows. A part of `run`, whose names it uses.
# shellcheck disable=SC2154

here=Z:${PWD//\//\\}

check_windows_paths() {
  cp -r "$data/reference_images/blending" "$data/reference_images/vertices" .
  rm vertices/*.golden.*
  s3dref test "$here\\vertices" --update
  diff -r vertices "$data/reference_images/vertices" --exclude '*.draws*'
  s3dref test "$here\\blending" '.\vertices' --filter '.\vertices' --results 'a\é.json' --junit 'a\é.xml' >said
  grep -q '"./vertices/' a/é.json
  [[ $(cat said a/é.json a/é.xml) != *[$'\r'\\]* ]]
  sed -i 's/$/\r/' vertices/*.{json,hashes} # as Git checks them out there
  s3dref test vertices

  s3dref render jpeg_xr.json -o /dev/stdout | cat >piped.png
  cmp -n "$(stat -c %s frame.png)" frame.png piped.png
  s3dref render jpeg_xr.json -o "$(printf 'folder\\%.0s' {1..40})frame.png"
  cmp frame.png "$(printf 'folder/%.0s' {1..40})frame.png"
  fails_with 2 'is an input' diff jpeg_xr.png frame.png -o "$here\\a\\..\\FRAME.png"
  sed 's/"jpeg_xr.atf"/"C:jpeg_xr.atf"/' jpeg_xr.json >outside.json
  fails_with 2 'outside' render outside.json
}

check_windows_backends() {
  local one=(conform "$here\\jpeg_xr.json" --backend)
  s3dref "${one[@]}" "Z:${prefix//\//\\}\\bin\\s3dref" --backend-arg serve
  fails_with 2 'did not start' "${one[@]}" "$prefix/bin/s3dref.exe" --backend-arg $'é "b\\" \\'
  grep -qF $'unknown command \'é "b\\" \\\'' said
  printf '@"%%~dp0%s\\bin\\s3dref.exe" %%1\r\n' "${prefix##*/}" >backend.cmd
  s3dref "${one[@]}" '.\backend.cmd' --backend-arg serve
  fails_with 2 'cmd.exe would run' "${one[@]}" '.\backend.cmd' --backend-arg 'serve&exit'
  printf '%s\r\n' '@echo off' 'echo {"protocol":1,"name":"Stuck"}' :again 'goto again' >stuck.cmd
  fails_with 1 'no answer' "${one[@]}" '.\stuck.cmd' --backend-timeout 3
  [[ -z $(find "$package_work/wine/drive_c" -name 's3dref-*') ]]

  fails_with 2 'no OpenGL backend' "${one[@]}" gl
  fails_with 2 'do not run on Windows' "${one[@]}" ruffle
  fails_with 2 'do not run on Windows' export jpeg_xr.json -o movie.swf
}

check_windows_paths
check_windows_backends
