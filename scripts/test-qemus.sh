#!/usr/bin/env bash
# Runs the tests of stacks, profiles, `debug` and qemu's known bugs under the oldest and the newest
# qemu that kit-rt supports, and without cores. It leaves out what `npm test` has run with the
# installed qemu.
set -euo pipefail
cd "$(dirname "$0")/.."

# To keep CI short, only these run again without cores, and the long comparison with gdb is left out.
needs_cores=(test/binary/core.test.js test/diagnose/stacks/reports.test.js)
others=(test/diagnose/stacks/{debugger,libraries.slow,output,tuples.slow}.test.js)
others+=(test/cli/commands/{debug,profile.slow}.test.js test/cases/qemu-bugs.slow.test.js)

version() {
  # The static build comes first, as it does for kit-rt.
  local IFS=: folder file
  for folder in $PATH; do
    for file in "$folder"/qemu-aarch64{-static,}; do
      [ -x "$file" ] && "$file" --version | sed -n '1s/.* version \([0-9]*\.[0-9]*\).*/\1/p' && return
    done
  done
}

# Usage: under VERSION RELEASE PACKAGE CORES
under() (
  if [ "$(version)" != "$1" ]; then
    folder=$(scripts/debian-qemu.sh "$2" "$3") || exit $(($? == 127 ? 0 : 1))
    PATH=$folder:$PATH
    [ "$(version)" = "$1" ] || { echo "Debian $2 has qemu $(version), not $1." >&2 && exit 1; }
    echo "qemu $1"
    npm test -- "${needs_cores[@]}" "${others[@]}"
  fi
  echo "qemu $1, cores $4"
  ulimit -c 0
  if [ "$4" = piped ]; then export NODE_OPTIONS="--import=\"$PWD/test/helpers/piped-cores.js\""; fi
  npm test -- "${needs_cores[@]}"
)

under 7.2 bookworm qemu-user-static piped
under 10.0 trixie qemu-user off
