import test from 'ava';
import fc from 'fast-check';
import { agreementJudge } from '../../runner/judge/agreement.ts';
import { splitWords } from '../../runner/model/text/words.ts';
import { SEEDED } from '../helpers/cases.js';
import { AGREE, printing, statuses } from '../helpers/levels.js';
import { project } from '../helpers/project.js';

test.serial('the odd one out fails, and no narrowed run makes it pass', async (t) => {
  const p = project(t, { 'cases/a.c': printing('right', 'right', 'wrong') });
  const { exitCode, results } = await p.test([...AGREE, '--changed']);
  t.is(exitCode, 1);
  t.like(results, [
    { status: 'pass' },
    { status: 'pass' },
    { status: 'fail', message: 'output differs from the majority' },
  ]);
  t.regex(results[2].diff, /^--- the majority: x64 O0, x64 O1\n[^]*\n-right\n\+wrong\n$/);
  t.regex(p.read('results/junit.xml'), /\+wrong/);

  for (const args of [['--failed'], ['--failed', '--opt', '2'], [...AGREE, '--changed']]) {
    t.is((await p.kit(['test', ...args])).exitCode, 1, args.join(' '));
    t.is(statuses(p.report()), 'pass pass fail', args.join(' '));
  }
  const rerun = await p.test(splitWords(results[2].rerun).slice(2));
  t.is(statuses(rerun), 'fail fail');
  t.is(rerun.result.message, 'output differs, with no majority');
});

test('a variant passes only if more than half of the trusted ones print what it does', (t) => {
  const vote = fc.record({
    hash: fc.constantFrom('a', 'b', 'c'),
    xfail: fc.constantFrom(undefined, undefined, 'known'),
  });
  fc.assert(
    fc.property(fc.array(fc.record({ vote }), { minLength: 2, maxLength: 7 }), (voters) => {
      const trusted = voters.filter((voter) => !voter.vote.xfail);
      for (const voter of trusted) {
        const alike = trusted.filter((other) => other.vote.hash === voter.vote.hash).length;
        const statusIn = (turnout) => agreementJudge(voters, turnout)(voter).verdict.status;
        t.is(statusIn('all'), alike > trusted.length / 2 ? 'pass' : 'fail');
        t.not(statusIn('stopped'), 'pass');
      }
    }),
    SEEDED,
  );
});
