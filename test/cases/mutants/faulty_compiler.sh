#!/bin/sh
# A compiler for x86-64 with a bug in its code generator: clang, with an edit to its LLVM IR.
# Usage: faulty_compiler.sh SED_SCRIPT INCLUDE_FOLDER INPUT OUTPUT
set -e
flags='--target=x86_64-linux-gnu -fno-pic'
clang-19 $flags -ffreestanding -nostdlibinc -fno-exceptions -fno-rtti -I"$2" \
  -include kit/test_main.h -S -emit-llvm "$3" -o "$4.ll"
sed -E "$1" "$4.ll" | clang-19 $flags -c -x ir - -o "$4"
