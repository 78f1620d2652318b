/* musl has no macro that names it, and a sysroot of the user's may hold either library. */
#if __has_include(<gnu/libc-version.h>)
#define HAS_GLIBC
#endif
