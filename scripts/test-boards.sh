#!/usr/bin/env bash
# Installs the boards' emulators and libraries, and runs their tests. Those of faults and of the reuse
# of a board then run again on the Arm boards, under qemu 10.
set -euo pipefail
cd "$(dirname "$0")/.."

npm run --silent build
node dist/bin/kit-rt.js setup --tuple boards --yes
npm test -- test/boards/*.board.test.js

if qemu-system-arm --version | grep -q 'version 10\.'; then exit; fi
folder=$(scripts/debian-qemu.sh trixie qemu-system-arm) || exit $(($? == 127 ? 0 : 1))
PATH=$folder:$PATH
qemu-system-arm --version | grep 'version 10\.'
npm test -- test/boards/{faults,series}.board.test.js --match='*cortex-m*'
