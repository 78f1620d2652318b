import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { ObjectStream } from '../../../runner/build/batch/object-stream.ts';
import { byName, hosted, returning, SEEDED, verdicts } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const UNUSED = 'int test_main(void) { int unused; return 42; }\n';
const SILENCE = 'clang diagnostic ignored "-Wunused-variable"';

// A batch compiles these in order of name. Each case that could leave state behind in the compiler
// comes just before a case that this state would affect.
const FILES = {
  'cases/a_fine.c': returning(42),
  'cases/b_broken.c': returning('gone'),
  'cases/c_after_error.c': returning(7),
  'cases/d_pragma.c': `#pragma ${SILENCE}\n${UNUSED}`,
  'cases/e_after_pragma.c': UNUSED,
  'cases/f_header_pragma.c': `#include "quiet.h"\n${UNUSED}`,
  'cases/quiet.h': `_Pragma(${JSON.stringify(SILENCE)})`,
  'cases/g_after_header.c': UNUSED,
  'cases/h_warns.c': returning(42, '#warning look here\n#define LEAK'),
  'cases/i_after_warning.c': returning(
    '42 + __COUNTER__ + __INCLUDE_LEVEL__',
    '#ifdef LEAK\n#error\n#endif',
  ),
  'cases/j_names.c': hosted('return puts(__FILE__ " " __BASE_FILE__) < 0;'),
  // At O2, <stdlib.h> turns -Wcast-qual off and on again. This case must still get the warning.
  'cases/j_next.c': hosted('return *(char *)(const char *)*argv;'),
  'cases/k_unlinked.c': returning('gone()', 'int gone(void);'),
  'cases/l_crash.c': '#include "deep.h"\nint test_main(void) {\n  return deep(0) + 1;\n}\n',
  'cases/deep.h': '__attribute__((noinline)) static int deep(volatile int *p) {\n  return *p;\n}\n',
  'cases/m_assembly.c': returning('answer', '// kit: sources answer.S\nextern int answer;'),
  'cases/answer.S':
    '.data\n.globl answer\n.balign 4\nlocal:\nanswer: .long 42\n.section .note.GNU-stack,"",%progbits\n',
};

const essenceOf = ({ results }) =>
  results.map((result) => ({ ...result, durationMs: undefined, rerun: undefined }));

test.serial(
  'the default path and --plain agree on verdicts, diagnostics, machine code and stacks',
  async (t) => {
    const args = ['--opt', '2', '--cflags=-Werror=unused-variable -Werror=cast-qual'];
    const p = project(t, FILES);
    const fast = await p.test([...args, '--no-cache']);
    t.deepEqual(essenceOf(fast), essenceOf(await p.test([...args, '--plain'])));

    const unused = "build-error: unused variable 'unused'";
    t.like(verdicts(fast.results), {
      c_after_error: 'fail: check 7',
      d_pragma: 'pass',
      e_after_pragma: `${unused} [-Werror,-Wunused-variable]`,
      f_header_pragma: 'pass',
      g_after_header: `${unused} [-Werror,-Wunused-variable]`,
      i_after_warning: 'pass',
      m_assembly: 'pass',
    });
    t.regex(byName(fast.results, 'j_next').message, /drops const qualifier/);
    t.regex(byName(fast.results, 'h_warns').diagnostics, /look here/);
    t.is(byName(fast.results, 'i_after_warning').diagnostics, undefined);
    t.like(byName(fast.results, 'l_crash').threads[0].frames, [
      { file: 'cases/deep.h', line: 2 },
      { file: 'cases/l_crash.c', line: 3 },
    ]);
  },
);

test.serial(
  'the same inputs give the same hashes in another folder, in different batches',
  async (t) => {
    const hashes = async (args) => {
      const { results } = await project(t, FILES).test([
        '--filter',
        '/(a_|h_|j_names|m_)',
        '--tuple',
        'rv64',
        '--no-cache',
        ...args,
      ]);
      return results.map((one) => one.binaryHash);
    };
    const all = await hashes([]);
    t.is(new Set(all).size, 4);
    t.deepEqual(await hashes(['--shard', '2/2']), [all[1], all[3]]);
  },
);

test.serial('many cases take one start of clang, and --plain takes one each', async (t) => {
  for (const [source, args] of [
    [returning(42), ['--tuple', 'rv64']],
    [hosted(''), ['--tuple', 'aa64', '--cflags=-Werror']],
    [returning(42), ['--tuple', 'mips']],
  ]) {
    const p = project(t, { 'cases/first.c': source });
    p.env.KIT_RT_CACHE_DIR = p.path('.cache');
    await p.test(args);
    for (let index = 0; index < 5; index++) p.write(`cases/${index}.c`, source);
    // With LD_DEBUG, the dynamic loader writes a log for each process. A log that names clang's
    // library counts as one start of clang.
    const starts = async (folder, ...more) => {
      p.write(`${folder}/empty`, '');
      const env = { LD_DEBUG: 'files', LD_DEBUG_OUTPUT: p.path(`${folder}/log`) };
      t.is((await p.test([...args, ...more], { env })).exitCode, 0);
      const logs = readdirSync(p.path(folder)).map((name) => p.read(`${folder}/${name}`));
      return logs.filter((log) => log.includes('libclang-cpp')).length;
    };
    t.is(await starts('batched'), 1);
    t.true((await starts('plain', '--plain')) > 5);
  }
});

test.serial('a case with an upper-case extension is C, also under -Werror', async (t) => {
  const p = project(t, { 'cases/A.C': returning('class', 'int class = 42;') });
  for (const path of ['--cache', '--plain']) {
    const { result } = await p.test(['--tuple', 'x64', '--cflags=-Werror', path]);
    t.like(result, { status: 'pass', diagnostics: undefined });
  }
});

test.serial("link-time optimization works, and a user's linker is used", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  t.is((await p.test(['--tuple', 'aa64', '--cflags=-flto', '--opt', '2'])).result.status, 'pass');
  p.write('ld', '#!/bin/sh\necho "error: my linker" >&2; exit 1\n', { mode: 0o755 });
  t.is(
    (await p.test(['--tuple', 'aa64', `--ldflags=--ld-path=${p.path('ld')}`])).result.message,
    'my linker',
  );
});

test('objects and their warnings are told apart, however the stream is cut', async (t) => {
  const compile = (input) =>
    execa('clang-19', ['-c', '-xc', '-', '-o', '-'], {
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
    });
  const objects = await Promise.all(
    ['int a;', 'char b[] = "\\177ELF";'].map(async (source) =>
      Buffer.from((await compile(source)).stdout),
    ),
  );
  const unit = fc.record({ text: fc.string(), bytes: fc.constantFrom(...objects) });
  fc.assert(
    fc.property(
      fc.array(unit, { maxLength: 4 }),
      fc.integer({ min: 1, max: 3000 }),
      (units, size) => {
        const whole = Buffer.concat(units.flatMap(({ text, bytes }) => [Buffer.from(text), bytes]));
        const stream = new ObjectStream();
        const found = [];
        for (let at = 0; at < whole.length; at += size)
          found.push(...stream.push(whole.subarray(at, at + size)));
        t.deepEqual(
          found,
          units.map((one) => ({ ...one })),
        );
      },
    ),
    { ...SEEDED, numRuns: 100 },
  );
});
