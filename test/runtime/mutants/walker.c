// A frame-pointer walker for x64, right but for the one fault that a -D flag picks.
#include <kit/backtrace.h>

struct record {
  struct record *caller;
  char *return_address;
};

int __kit_backtrace(void **buf, int max, int skip) {
  int count = 0, seen = 0;
  if (!buf || max <= 0) return 0;
#if defined(SKIPS_ONE_MORE)
  if (skip > 0 && skip < 1000) skip++;
#elif defined(STORES_ONE_MORE)
  max++;
#elif defined(COUNTS_SKIPPED_AGAINST_MAX)
  max -= skip;
#endif
  for (struct record *at = __builtin_frame_address(0); at->caller && count < max; at = at->caller) {
    char *address = at->return_address;
#if defined(DROPS_FIRST_FRAME)
    if (at == __builtin_frame_address(0)) continue;
#elif defined(GIVES_CALL_SITES)
    address--;
#elif defined(STOPS_AT_1024)
    if (seen == 1024) break;
#elif defined(DISTRUSTS_LARGE_FRAMES)
    if ((char *)at->caller - (char *)at > 1 << 16) break;
#endif
    if (seen++ >= skip) buf[count++] = address;
  }
#ifdef ENDS_WITH_NULL
  if (count < max) buf[count] = 0;
#endif
  return count;
}
