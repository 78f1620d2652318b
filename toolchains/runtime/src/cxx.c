/* What C++ needs without exceptions, run-time types or a heap. __cxa_atexit is in hooks.c. */

WEAK void *__dso_handle;

WEAK void __cxa_pure_virtual(void) { give_up("a pure virtual function was called"); }

/* The guard of a local static. Compiled code tests the first byte; the second is the lock. */
enum { GUARD_DONE, GUARD_BUSY };

WEAK void __cxa_guard_abort(char *guard) { __atomic_clear(&guard[GUARD_BUSY], __ATOMIC_RELEASE); }

WEAK int __cxa_guard_acquire(char *guard) {
  while (__atomic_test_and_set(&guard[GUARD_BUSY], __ATOMIC_ACQUIRE)) kit_yield();
  if (!guard[GUARD_DONE]) return 1;
  __cxa_guard_abort(guard);
  return 0;
}

WEAK void __cxa_guard_release(char *guard) {
  __atomic_store_n(&guard[GUARD_DONE], 1, __ATOMIC_RELEASE);
  __cxa_guard_abort(guard);
}
