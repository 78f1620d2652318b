// The case's variables share one block with those of the C library, such as errno.
// kit: hosted
// kit[boards]: skip needs threads
#include <errno.h>
#include <kit/check.h>
#include <pthread.h>
#include <stdlib.h>

static _Thread_local volatile int value = 3;
static _Thread_local _Alignas(64) volatile char zeroed[70];

static void *check_and_spoil(void *unused) {
  // This thread has the initial values, at the declared alignment.
  volatile unsigned long address = (unsigned long)zeroed;
  KIT_CHECK_EQ(1, value, 3);
  KIT_CHECK_EQ(2, address % 64, 0);
  for (int i = 0; i < 70; i++) KIT_CHECK_EQ(3, zeroed[i], 0);

  // The library's errno is the one that the case reads (C11 7.22.1.4), and overlaps nothing.
  strtol("99999999999999999999999", 0, 10);
  value = -1;
  for (int i = 0; i < 70; i++) zeroed[i] = 0x55;
  KIT_CHECK_EQ(4, errno, ERANGE);
  return unused;
}

int main(void) {
  pthread_t thread;
  check_and_spoil(0);
  value = 4;
  KIT_CHECK_EQ(5, pthread_create(&thread, 0, check_and_spoil, 0), 0);
  pthread_join(thread, 0);

  // The other thread wrote only its own copy.
  KIT_CHECK_EQ(6, value, 4);
  return 0;
}
