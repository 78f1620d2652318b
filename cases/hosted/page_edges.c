/* The memory routines do not even read past their operands into a page that is not there. */
// kit: hosted
// kit: tags memory
// kit[boards]: skip needs Linux
#include "../support/bytes.h"
#include <sys/mman.h>
#include <unistd.h>

/* A routine that strays ends the case with SIGSEGV. */
int main(void) {
  size_t page = sysconf(_SC_PAGESIZE);
  u8 *area = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  /* one usable page lies between two that are not */
  KIT_CHECK(1, area != MAP_FAILED && mprotect(area + page, page, PROT_READ | PROT_WRITE) == 0);

  for (size_t length = 1; length <= 160; length++) {
    u8 *first = area + page, *last = first + page - length;
    fill_pattern(last, length);
    call_memcpy(first, last, length);
    /* memcpy and memcmp, from the end of the page to its start */
    KIT_CHECK(2, pattern_run(first, 0, length) == length && call_memcmp(first, last, length) == 0);
    call_memset(last, 0, length);
    /* memset, up to the last byte */
    KIT_CHECK_EQ(3, value_run(last, 0, length), length);
    call_memmove(first + 1, first, length);
    call_memmove(last, first + 1, length);
    /* memmove, backwards from the first byte and then up to the last */
    KIT_CHECK_EQ(4, pattern_run(last, 0, length), length);
  }
  return 0;
}
