import test from 'ava';
import { verdicts } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';

const CONTENDED = `#include <kit/check.h>
#include <kit/thread.h>
struct triple { long long a, b, c; };
static _Atomic struct triple triple;
static _Atomic long long wide = 0xfffffff0;
static struct __attribute__((packed, aligned(8))) { char before; short value; char after; } odd = {1, 0, 2};
static int work(void *unused) {
  for (int i = 0; i < 2000; i++) {
    wide += 3;
    struct triple seen = triple, next;
    do {
      KIT_CHECK(1, seen.a == seen.c && seen.b == -seen.a);
      next = (struct triple){seen.a + 1, seen.b - 1, seen.c + 1};
    } while (!__c11_atomic_compare_exchange_strong(&triple, &seen, next, 5, 5));
  }
  return 0;
}
int test_main(void) {
  kit_thread *other = kit_thread_spawn(work, 0);
  KIT_CHECK(2, other);
  work(0);
  kit_thread_join(other);
  struct triple last = __c11_atomic_exchange(&triple, (struct triple){0}, 5);
  KIT_CHECK_EQ(3, last.c, 4000);
  KIT_CHECK_EQ(4, wide, 0xfffffff0LL + 12000);
  KIT_CHECK_EQ(5, __c11_atomic_fetch_xor(&wide, wide, 5), 0xfffffff0LL + 12000);
  KIT_CHECK_EQ(6, wide, 0);
  void store(__SIZE_TYPE__, void *, void *, int) __asm__("__atomic_store");
  short value = 0x1234;
  store(2, (char *)&odd + 1, &value, 5);
  KIT_CHECK(7, odd.before == 1 && odd.value == 0x1234 && odd.after == 2);
  return 42;
}`;

test.serial('wide atomics link and hold under contention on every tuple', async (t) => {
  const { results } = await project(t, { 'cases/a.c': CONTENDED }).test(['--tuple', 'all']);
  t.deepEqual(
    results.map(({ status, message }) => status + message),
    Array(14).fill('pass'),
  );
});

test.serial('a hosted case gets libatomic, from the cache too', async (t) => {
  const p = project(t, {
    'cases/a.cpp': `// kit: hosted
#include <atomic>
struct Triple { long a, b, c; };
std::atomic<Triple> triple;
int main() { triple = Triple{1, 2, 3}; return triple.load().c != 3; }`,
  });
  const args = ['--tuple', 'rv64', '--changed'];
  t.deepEqual(verdicts((await p.test(args)).results), { a: 'pass' });
  t.deepEqual((await p.test(args)).results, []);
});

test.serial("a library's own helpers are the ones that run", async (t) => {
  const p = project(t, {
    'cases/a.c': 'static _Atomic long long n = 42; int test_main(void) { return n; }',
  });
  const broken = `void load(unsigned size, void *from, long long *to) __asm__("__atomic_load");
void load(unsigned size, void *from, long long *to) { *to = 7; }`;
  await archive(p, 'libmine.a', broken, { arch: 'riscv32' });
  const { results } = await p.test(['--tuple', 'rv32', '--ldflags=-L. -lmine']);
  t.is(results[0].exitCode, 7);
});
