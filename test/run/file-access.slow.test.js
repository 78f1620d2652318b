import test from 'ava';
import { rmSync } from 'node:fs';
import { hosted, returning, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';

const HEADERS = 'assert ctype errno inttypes limits math pthread setjmp stdatomic time wchar'
  .split(' ')
  .map((name) => `#include <${name}.h>`);
const CPP_HEADERS = 'algorithm iostream map memory string thread vector'
  .split(' ')
  .map((name) => `#include <${name}>`);

for (const cc of [[], ['--cc', 'gcc']]) {
  test.serial(
    `--changed runs the cases that can open a file, and no others ${cc.join(' ')}`,
    async (t) => {
      const p = project(t, { 'vectors/1': '' });
      const [folder, file] = [p.path('vectors'), p.path('vectors/1')];
      const reading = (name, head) =>
        hosted(`char name[999]; sprintf(name, "%s/1", ${name}); return !fopen(name, "r");`, head);
      const opening = {
        'args.c': reading('argv[1]', `// kit: args ${folder}`),
        'env.c': reading('getenv("IN")', `// kit: env IN=${folder}`),
        'flag.c': reading('IN', `// kit: cflags '-DIN="${folder}"'`),
        'header.c': hosted('return MISSING;', '#include "../missing.h"'),
        'library.c': hosted(
          'return missing();',
          '// kit: ldflags -L.. -lmissing\nint missing(void);',
        ),
        'macro.c': hosted(`return LOOK("${file}", 0);`, '// kit: cflags -DLOOK=access'),
        'raw.c': returning(
          `({ long n = 21; __asm__ volatile("syscall" : "+a"(n) : "D"("${file}"), "S"(0) : "rcx", "r11"); n + 42; })`,
        ),
        'stream.cpp': hosted(`return !std::ifstream("${file}");`, '#include <fstream>'),
      };
      const closed = {
        'bare.c': returning(42, '#include <kit/check.h>\n/* It does not open a file. */'),
        'libc.c': hosted('puts("hello");', HEADERS.join('\n')),
        'cpp.cpp': hosted('std::cout << 1;', CPP_HEADERS.join('\n')),
      };
      for (const [name, text] of Object.entries({ ...opening, ...closed }))
        p.write(`cases/${name}`, text);
      p.write('missing.h', `#define MISSING access("${file}", 0)`);
      await archive(
        p,
        'libmissing.a',
        `int access(const char *, int); int missing(void) { return access("${file}", 0); }`,
      );
      const first = await p.test([...X64, ...cc]);
      t.is(first.exitCode, 0, first.all);
      rmSync(file);
      const { results } = await p.test([...X64, ...cc, '--changed']);
      t.deepEqual(
        results.map((one) => `${one.case} ${one.status}`),
        Object.keys(opening).map((name) => `cases/${name.split('.')[0]} fail`),
      );
    },
  );
}
