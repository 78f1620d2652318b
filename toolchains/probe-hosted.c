/* As probe.c, but it also needs the C library's headers and archive. */
#include <stdio.h>

int main(void) { return puts("probe") < 0; }
