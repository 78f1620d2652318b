#!/usr/bin/env bash
# Installs what the groups musl and ports need, and runs their tests. Those of SPARC then run
# again under qemu 10, whose gdb stub and traps differ.
set -euo pipefail
cd "$(dirname "$0")/.."

npm run --silent build
XDG_DATA_HOME=$PWD/node_modules/.cache/musl node dist/bin/kit-rt.js setup --tuple musl,ports --yes
npm test -- test/ports/*.port.test.js

folder=$(scripts/debian-qemu.sh trixie qemu-user) || exit $(($? == 127 ? 0 : 1))
PATH=$folder:$PATH npm test -- test/ports/{stacks,qemu-faults}.port.test.js --match='*sparc64*'
