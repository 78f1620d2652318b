#!/bin/sh
# Usage: generate.sh FIRST LAST. Writes a case for each seed whose program ends quickly on the host.
set -eu
mkdir -p cases
for seed in $(seq "$1" "$2"); do
  # What a union shows depends on the byte order, and a packed struct can give a misaligned pointer.
  csmith --seed "$seed" --no-unions --no-packed-struct --output "cases/$seed.c"
  cc -w -I/usr/include/csmith "cases/$seed.c" -o program
  timeout 1 ./program >/dev/null || rm "cases/$seed.c"
done
rm -f program platform.info
