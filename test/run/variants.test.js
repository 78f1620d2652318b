import test from 'ava';
import { EXECUTABLE, refused, returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG, majorOf, OTHER_CLANG } from '../helpers/tools.js';

const sorted = (texts) => texts.toSorted((a, b) => a.localeCompare(b));
const cells = (results) => results.map((one) => `${one.tuple} ${one.variant} ${one.status}`);

test.serial('each compiler is a variant, and is skipped where it has no target', async (t) => {
  const exits = [OTHER_CLANG, CLANG].map((cc) => `// kit[${cc}]: exit ${majorOf(cc)}\n`).join('');
  const head = `// kit[gcc]: exit 1\n${exits}#ifndef __clang__\n#define __clang_major__ 1\n#endif`;
  const p = project(t, { 'cases/a.c': returning('__clang_major__', head) });
  // This clang does not know LoongArch, like those before release 16.
  const unknown = 'case "$*" in *loongarch*) set -- "$@" --target=unheard-of;; esac';
  p.write('narrow', `#!/bin/sh\n${unknown}\nexec ${OTHER_CLANG} "$@"\n`, EXECUTABLE);
  const ccs = ['./narrow', CLANG, 'aarch64-linux-gnu-gcc'].flatMap((cc) => ['--cc', cc]);
  const { results, report, exitCode } = await p.test(['--tuple', 'aa64,la64', ...ccs]);
  t.deepEqual(cells(results), [
    'aa64 O0+narrow pass',
    `aa64 O0+${CLANG} pass`,
    'aa64 O0+aarch64-linux-gnu-gcc pass',
    'la64 O0+narrow skip',
    `la64 O0+${CLANG} pass`,
    'la64 O0+aarch64-linux-gnu-gcc skip',
  ]);
  t.regex(results[3].message, /narrow does not target loongarch64/);
  t.regex(report.suites[0].tools.compiler, new RegExp(`clang version ${majorOf(OTHER_CLANG)}`));
  t.is(exitCode, 0);
  refused(
    t,
    await p.kit(['test', '--tuple', 'rv64', '--cc', 'aarch64-linux-gnu-gcc']),
    /nothing can run/,
  );
});

test.serial('each CPU is a variant, and SIGILL points to --cpu', async (t) => {
  const source = `int test_main(void) {
    long bytes = 32;
#ifdef __aarch64__
    __asm__(".arch armv8-a+sve\\n rdvl %0, 1" : "=r"(bytes));
#else
    __asm__("vzeroall");
#endif
    return bytes == 32 ? 42 : bytes;
  }`;
  const p = project(t, { 'cases/a.c': source });
  const cpus = ['max,sve256=on', 'max,sve128=on', 'Conroe'].flatMap((cpu) => ['--cpu', cpu]);
  const { results } = await p.test(['--tuple', 'aa64,x64', ...cpus]);
  t.deepEqual(
    results.map((one) => one.status),
    ['pass', 'fail', 'skip', 'skip', 'skip', 'crash'],
  );
  t.is(results[1].exitCode, 16);
  t.regex(results[5].hint, /--cpu/);
});

test.serial('shards are even, disjoint and whole, wherever the project lies', async (t) => {
  const files = Object.fromEntries(Array.from({ length: 7 }, (_, at) => [`cases/c${at}.c`, '']));
  const [here, there] = [project(t, files), project(t, files)];
  const keys = async (p, ...args) =>
    JSON.parse((await p.kit(['list', '--json', ...args])).stdout).map(
      (one) => `${one.case} ${one.tuple}`,
    );
  const shards = await Promise.all(
    [1, 2, 3, 4].map((index) => keys(here, '--shard', `${index}/4`)),
  );
  t.deepEqual(
    shards.map((shard) => shard.length),
    [6, 5, 5, 5],
  );
  t.deepEqual(sorted(shards.flat()), sorted(await keys(here)));
  const reordered = await keys(
    there,
    '--shard',
    '2/4',
    '--tuple',
    'rv64,x64,aa64',
    ...Object.keys(files).toReversed(),
  );
  t.deepEqual(sorted(reordered), sorted(shards[1]));
  t.like(await here.test(['--shard', '30/30']), {
    exitCode: 0,
    report: { complete: true, shard: { planned: 21 } },
  });
});
