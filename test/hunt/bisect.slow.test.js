import test from 'ava';
import { splitWords } from '../../runner/model/text/words.ts';
import { hosted, refused, returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const O2 = [...X64, '--opt', '2'];

/** Signed overflow lets the optimizer fold this to 1, although it gives 0 for the largest int. */
const GROWS = 'int grows(int x) { return x + 1 > x; }\n';
const CALLER = 'int grows(int);\nvolatile int largest = 2147483647;';
const field = (stdout, name) => new RegExp(`^  ${name}: +(.*)$`, 'm').exec(stdout)?.[1];

test.serial(
  'bisect names the pass and the function, and its two commands bear it out',
  async (t) => {
    const p = project(t, { 'a.c': returning('grows(largest) ? 3 : 42', GROWS + CALLER) });
    const { exitCode, stdout } = await p.kit(['bisect', 'a.c', ...O2]);
    t.is(exitCode, 0);
    t.deepEqual(
      ['pass', 'function', 'failure'].map((name) => field(stdout, name)),
      ['EarlyCSEPass', 'grows', 'check 3'],
    );
    t.regex(stdout, /in the emulator, or in the case/);
    t.regex(stdout, /--sanitize undefined.*overflow/);
    const [good, bad] = ['passes', 'fails'].map((name) => splitWords(field(stdout, name)).slice(1));
    t.deepEqual([(await p.kit(good)).exitCode, (await p.kit(bad)).exitCode], [0, 1]);
  },
);

test.serial('bisect follows wrong output into another source', async (t) => {
  const p = project(t, {
    'a.cpp': hosted('printf("%d", grows(largest));', `// kit: sources lib.cpp\n${CALLER}`),
    'lib.cpp': GROWS,
  });
  const { stdout } = await p.kit(['bisect', 'a.cpp', ...O2, '--agree']);
  t.deepEqual(
    ['function', 'file', 'failure'].map((name) => field(stdout, name)),
    ['grows(int)', 'lib.cpp', 'wrong output'],
  );
});

test.serial('bisect says why there is no pass to name', async (t) => {
  const p = project(t, { 'good.c': returning(42), 'bad.c': returning(3) });
  refused(t, await p.kit(['bisect', 'good.c', ...O2]), /good passes on x64 O2/);
  refused(
    t,
    await p.kit(['bisect', 'bad.c', ...O2]),
    /every optional pass turned off too \(check 3/,
  );
  refused(t, await p.kit(['bisect', 'bad.c', ...O2, '--cc', 'gcc']), /needs clang/);
});

test.serial('bisect leaves the peer its own files', async (t) => {
  const p = project(t, {
    'a.c': returning('grows(largest) ? by_peer() : 42', `${GROWS}${CALLER} int by_peer(void);`),
    'a.peer.c': '#ifdef __TINYC__\nint by_peer(void) { return 3; }\n#endif\n',
  });
  const { stdout, all } = await p.kit(['bisect', 'a.c', ...O2, '--peer-cc', 'tcc']);
  t.deepEqual([field(stdout, 'function'), field(stdout, 'failure')], ['grows', 'check 3'], all);
});
