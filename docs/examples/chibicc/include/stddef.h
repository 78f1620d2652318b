/* Debian's chibicc comes with no headers. This folder has what the ISO C cases need of them. */
#pragma once

typedef __SIZE_TYPE__ size_t;
typedef long ptrdiff_t;
typedef int wchar_t;
typedef union {
  long long integer;
  long double floating;
} max_align_t;

#define NULL ((void *)0)
#define offsetof(type, member) ((size_t)&((type *)0)->member)
