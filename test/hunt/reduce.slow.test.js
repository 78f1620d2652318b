import test from 'ava';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolveSettings } from '../../runner/config/resolve.ts';
import { baselineOf, findReference } from '../../runner/hunt/failure.ts';
import { candidateCheckFor } from '../../runner/hunt/reduce/candidates.ts';
import { splitWords } from '../../runner/model/text/words.ts';
import { planRun } from '../../runner/run/plan.ts';
import { withEngine } from '../../runner/run/engine.ts';
import { processesNaming, returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const O2 = [...X64, '--opt', '2'];

/** This gives 0 at O0 and 1 once it is inlined, with no undefined behaviour. */
const FOLDED = 'static int folded(int x) { return __builtin_constant_p(x); }\n';

const REDUCED = 'results/reduced.c';

/** Reduces until the result no longer matches, and then presses Ctrl-C. The last passes are slow. */
async function reduceUntilGone(p, pattern, args) {
  const running = p.kit(['reduce', ...args, '--time', '1h']);
  const isGone = () => existsSync(p.path(REDUCED)) && !pattern.test(p.read(REDUCED));
  while (running.exitCode === null && !isGone()) await sleep(50);
  running.kill('SIGINT');
  return { ...(await running), pid: running.pid };
}

/** Runs the command that reduce printed after the label, and gives its first result. */
function runPrinted(p, stdout, label) {
  const [, command] = new RegExp(`^${label}: +(.*)`, 'm').exec(stdout);
  return p.test(splitWords(command).slice(2));
}

test.serial('a candidate must fail alike, pass on the reference and stay defined', async (t) => {
  const p = project(t, { 'a.c': returning('folded(1) ? 3 : 42', FOLDED) });
  const options = {
    cwd: p.root,
    cases: ['a.c'],
    tuples: 'x64',
    opt: 2,
    cflags: '-w',
    cache: false,
  };
  await withEngine(resolveSettings(options), {}, async (engine) => {
    const failing = await baselineOf(engine, (await planRun(engine)).jobs[0]);
    const check = await candidateCheckFor(engine, failing, await findReference(engine, failing));
    const objectionTo = (body) => check(Buffer.from(`${FOLDED}int test_main(void) { ${body} }`));
    const kept = 'return folded(2) ? 3 : 42;';
    t.is(await objectionTo(kept), undefined);
    for (const [body, objection] of [
      ['return folded(2) ? 4 : 42;', /on x64 O2 it gives: check 4/],
      ['return 42;', /on x64 O2 it gives: a pass/],
      ['return 3;', /the reference gives: check 3/],
      ['if (folded(2)) return 3; for (;;);', /the reference gives: timed out/],
      [`int unset; volatile int copy = unset; ${kept}`, /clang says: .*uninitialized/],
      [`if (folded(2)) return 3;`, /clang says: .*return/],
      [`volatile int most = 2147483647; most += 1; ${kept}`, /sanitizer.*overflow/],
      [`volatile int two[2] = {0}, at = 2; at = two[at]; ${kept}`, /sanitizer.*(bounds|index)/],
    ])
      t.regex((await objectionTo(body)) ?? 'none', objection, body);
  });
});

test.serial('reduce removes what the failure does not need, and keeps what it does', async (t) => {
  const p = project(t, {
    'my cases/check.h': '#define CHECK(claim) if (!(claim)) return __LINE__\r\n',
    'my cases/a.c': `\ufeff// kit: cflags -DFOLDED=__builtin_constant_p
// kit[O2]: xfail not mended yet
#include "check.h"
static int twice(int x) { return 2 * x; }
int test_main(void) {
  int one = 1;
  CHECK(twice(2) == 4);
  CHECK(twice(-7) + FOLDED(one) == -14);
  return 42;
}`,
  });
  const { stdout } = await reduceUntilGone(p, /twice/, ['my cases/a.c', ...O2]);
  t.regex(stdout, /passes on x64 O0/);
  t.regex(p.read(REDUCED), /\(volatile int\)\{-14\}/);
  t.notRegex(p.read(REDUCED), /twice|include|xfail/);
  t.like((await runPrinted(p, stdout, 'fails')).result, { status: 'fail', message: 'check 8' });
  t.is((await runPrinted(p, stdout, 'passes')).result.status, 'pass');
});

test.serial('Ctrl-C keeps the best result so far, and leaves nothing running', async (t) => {
  const noise = Array.from({ length: 200 }, (_, at) => `int noise${at}(void) { return ${at}; }\n`);
  const body = `#include <kit/io.h>\n${FOLDED}${noise.join('')}`;
  const p = project(t, { 'a.c': returning('kit_print(folded(1) ? "x" : "y"), 42', body) });
  const { exitCode, stdout, pid } = await reduceUntilGone(p, /noise100/, ['a.c', ...O2, '--agree']);
  t.is(exitCode, 130);
  t.regex(stdout, /wrong output[^]*stopped early/);
  t.deepEqual([readdirSync(p.tmp), processesNaming(`/proc/${pid}/fd`)], [[], []]);
  t.regex((await runPrinted(p, stdout, 'disagrees')).result.message, /^output differs/);
});

test.serial('at the time limit the result still fails, here against another tuple', async (t) => {
  const p = project(t, {
    'cases/a.c': returning('letter < 0 ? 42 : 5', '// kit: sources lib.c\nextern char letter;'),
    'cases/lib.c': 'char letter = -1;',
  });
  const args = ['reduce', 'cases/a.c', '--tuple', 'aa64', '--time', '1ms'];
  const { exitCode, stdout } = await p.kit(args);
  t.is(exitCode, 0);
  t.regex(stdout, /it passes on (?!aa64)\w+ O0[^]*stopped at the time limit of 1ms/);
  t.is((await runPrinted(p, stdout, 'fails')).result.message, 'check 5');
  t.is((await runPrinted(p, stdout, 'passes')).result.status, 'pass');
});
