import test from 'ava';
import { project } from '../helpers/project.js';

const HEADERS = ['check', 'exit', 'io', 'thread']
  .map((name) => `#include <kit/${name}.h>\n`)
  .join('');

const cases = {
  whole_status: [
    `__attribute__((destructor)) static void last(void) { kit_print("bye"); }
     int test_main(void) { kit_print_int(-12); kit_print_hex(255); kit_exit(298); }`,
    { status: 'fail', exitCode: 298, stdout: '-120xffbye' },
  ],
  negative_status: ['int test_main(void) { return -214; }', { status: 'fail', exitCode: -214 }],
  aborts: ['int test_main(void) { kit_abort(); }', { status: 'crash', signal: 'SIGABRT' }],
  no_destructor_after_check: [
    `__attribute__((destructor)) static void last(void) { kit_exit(KIT_PASS); }
     int test_main(void) { KIT_CHECK(5, 0); return KIT_PASS; }`,
    { status: 'fail', exitCode: 5 },
  ],
  check_in_thread: [
    `static int fail(void *unused) { KIT_CHECK(6, unused); return 0; }
     int test_main(void) { kit_thread_join(kit_thread_spawn(fail, 0)); return KIT_PASS; }`,
    { status: 'fail', exitCode: 6 },
  ],
  hosted_output_in_order: [
    `// kit: hosted
     #include <stdio.h>
     int main(void) { printf("a"); kit_print("b"); printf("c"); kit_exit(256); }`,
    { status: 'fail', exitCode: 256, stdout: 'abc' },
  ],
  hosted_closes_descriptors: [
    `// kit: hosted
     #include <unistd.h>
     int main(void) { for (int i = 3; i < 64; i++) close(i); _exit(512); }`,
    { status: 'fail', exitCode: 512 },
  ],
  hosted_fork_keeps_its_status: [
    `// kit: hosted
     #include <sys/wait.h>
     #include <unistd.h>
     int main(void) { int s; if (!fork()) _exit(259); wait(&s); return WEXITSTATUS(s) != 3; }`,
    { status: 'pass' },
  ],
  hosted_own_system_names: [
    `// kit: hosted
     int ftruncate, getpid[2];
     int main(void) { return 300; }`,
    { status: 'fail', exitCode: 300 },
  ],
};

test.before(async (t) => {
  const files = Object.entries(cases).map(([name, [code]]) => [
    `cases/${name}.c`,
    HEADERS + String(code),
  ]);
  const kit = project(
    { teardown: (remove) => (t.context.remove = remove) },
    Object.fromEntries(files),
  );
  t.context.results = (await kit.test(['--tuple', 'aa64,x86'])).results;
});
test.after.always((t) => t.context.remove());

for (const [name, [, expected]] of Object.entries(cases)) {
  test(name.replaceAll('_', ' '), (t) => {
    const results = t.context.results.filter((result) => result.case === `cases/${name}`);
    t.is(results.length, 2);
    for (const result of results) t.like(result, expected);
  });
}
