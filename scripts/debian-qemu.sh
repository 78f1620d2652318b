#!/bin/sh
# Usage: debian-qemu.sh RELEASE PACKAGE
# Unpacks a Debian release's static qemu-user, or a qemu-system with its libraries, into
# node_modules/.cache, and prints the folder of its programs. It installs nothing and needs no root.
# apt checks the download against Debian's keys.
# Exits 127 if this system's apt has no Debian mirror to ask.
set -eu

release=$1 package=$2
target=$(cd "$(dirname "$0")/.." && pwd)/node_modules/.cache/qemu-$release
case $package in qemu-system-*) target=$target-$package ;; esac
if [ ! -d "$target" ]; then
  # shellcheck disable=SC2016 # apt expands this field.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | head -n 1)
  if [ -z "$mirror" ]; then
    echo "qemu of Debian $release was not fetched: apt lists no Debian mirror." >&2
    exit 127
  fi
  mkdir -p "$(dirname "$target")"
  work=$(mktemp -d "$target.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  mkdir -p lists/partial cache sources
  : >status
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >sources.list
  # apt reads none of the system's lists, and writes only here.
  apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/sources" \
      -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" -o Dir::Cache="$work/cache" \
      -o Acquire::Languages=none -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)" "$@" >&2
  }
  apt --error-on=any update
  case $package in
  qemu-system-*)
    apt --yes --download-only --no-install-recommends -o Debug::NoLocking=true install "$package" patchelf
    for archive in cache/archives/*.deb; do dpkg -x "$archive" everything; done
    # The program must run with that release's loader and libraries, and nothing else go on the path.
    libraries=$(cd everything && dirname usr/lib/*/libc.so.6)
    loader=$(cd everything && echo "$libraries"/ld-linux*.so*)
    mkdir -p unpacked/usr/bin
    mv everything/usr/lib everything/usr/share unpacked/usr
    "unpacked/$loader" --library-path "unpacked/$libraries" everything/usr/bin/patchelf \
      --set-interpreter "$target/$loader" --force-rpath --set-rpath "$target/$libraries" \
      --output "unpacked/usr/bin/$package" "everything/usr/bin/$package"
    chmod +x "unpacked/usr/bin/$package"
    ;;
  *)
    apt download "$package"
    dpkg -x ./*.deb unpacked
    ;;
  esac
  mv unpacked "$target"
fi
echo "$target/usr/bin"
