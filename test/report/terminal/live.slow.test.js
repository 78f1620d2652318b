// Tests behaviour that needs a real process: pipes, terminals and runs side by side.
import test from 'ava';
import { execa } from 'execa';
import { readdirSync } from 'node:fs';
import { joinWords } from '../../../runner/model/text/words.ts';
import { cli, project } from '../../helpers/project.js';
import { checkXml } from '../fixtures.js';

const cases = {
  'cases/good.c': 'int test_main(void) { return 42; }\n',
  'cases/bad.c': 'int test_main(void) { return 7; }\n',
};
const spins =
  '// kit: timeout 1500ms\nint test_main(void) { for (volatile int on = 1; on;) {} return 1; }\n';
const TEST = ['test', '--tuple', 'rv64'];
const COLOUR = /\x1b\[[\d;]*m/;

/** Runs kit-rt on a pseudo-terminal. */
const onTerminal = ({ root, env }, extra) =>
  execa('script', ['-qec', joinWords([process.execPath, cli, ...TEST]), '/dev/null'], {
    cwd: root,
    reject: false,
    stdin: 'ignore',
    env: { ...env, TERM: 'xterm', CI: undefined, NO_COLOR: undefined, ...extra },
  });

test('a closed pipe loses neither the reports nor the exit status', async (t) => {
  const self = project(t, cases);
  const run = self.kit(TEST, { all: false, buffer: { stdout: false } });
  run.stdout.destroy();
  const { exitCode, stderr } = await run;
  t.is(exitCode, 1);
  t.is(stderr, '');
  t.like(self.report(), { complete: true, results: { length: 2 } });
});

test('a terminal gets colour, live progress, and a line only for each problem', async (t) => {
  const { exitCode, stdout } = await onTerminal(project(t, { ...cases, 'cases/spins.c': spins }));
  t.is(exitCode, 1);
  t.regex(stdout, COLOUR);
  const text = stdout.replace(new RegExp(COLOUR, 'g'), '');
  t.regex(text, /\] \d\/3 /);
  t.regex(text, /running .* rv64 O0 {2}cases\/spins/);
  t.regex(text, /FAIL {5}rv64 O0 {2}cases\/bad/);
  t.notRegex(text, /PASS /);
  t.regex(text, /FAILED {2}1 passed, 1 failed, 1 timed out {2}\(.*\)\s*$/);
});

test('NO_COLOR takes the colour from a terminal', async (t) => {
  const { stdout } = await onTerminal(project(t, cases), { NO_COLOR: '1' });
  t.regex(stdout, /FAILED/);
  t.notRegex(stdout, COLOUR);
});

test('runs that share a results folder leave whole files', async (t) => {
  const self = project(t, cases);
  const runs = await Promise.all([1, 2, 3].map(() => self.kit(TEST)));
  t.deepEqual(
    runs.map((run) => run.exitCode),
    [1, 1, 1],
  );
  t.deepEqual(readdirSync(self.path('results')).sort(), [
    'index.html',
    'junit.xml',
    'results.json',
  ]);
  t.true(self.report().complete);
  t.regex(self.read('results/index.html'), /<\/html>\n$/);
  await checkXml(self.path('results/junit.xml'));
});
