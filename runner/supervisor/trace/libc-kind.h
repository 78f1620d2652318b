/* Tells which programs need glibc, as binary/libc-kind.ts does. */
#pragma once

/* Gives `glibc`, or on 32-bit Arm `glibc-soft` or `glibc-hard`, for an open ELF program that is
 * linked with glibc. For any other it gives an empty text. */
const char *libc_kind_of(int descriptor);
