/* musl has no macro that names it, and a sysroot of the user's may hold either library. */
#if __has_include(<gnu/libc-version.h>)
#define HAS_GLIBC
#ifdef KIT_WANTS_MUSL
#error this tuple extends one with musl, but its C library is glibc; extend a tuple with glibc
#endif
#endif
