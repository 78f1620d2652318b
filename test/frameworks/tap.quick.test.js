import test from 'ava';
import fc from 'fast-check';
import { outputLines } from '../../runner/frameworks/lines.ts';
import { parseTap } from '../../runner/frameworks/tap.ts';
import { judgeTap } from '../../runner/judge/judge-report.ts';
import { failureWayOf, isWorseWay } from '../../runner/model/way.ts';
import { judgeMesonTap, mesonRules } from '../../runner/sources/meson/meson-rules.ts';
import { SEEDED } from '../helpers/cases.js';

const parse = (text, dialect = 'standard') => parseTap(outputLines(Buffer.from(text)), dialect);

function statusIn(dialect, text) {
  const [judge, ending] = dialect === 'meson' ? [judgeMesonTap, mesonRules(false)] : [judgeTap];
  return judge(
    { mode: 'hosted', expectation: { ending } },
    { kind: 'exited', code: 0 },
    { status: 'pass', message: '' },
    parse(`TAP version 14\n${text}\n`, dialect),
  ).verdict.status;
}

/** Each row has the output, its status, and its status in a Meson project if that differs. */
const ROWS = [
  ['1..1\nnot ok 1 - finds \\#TODO', 'fail'],
  ['1..1\nnot ok 1 - page.html#todo', 'fail'],
  ['1..1\nnot ok 1 - a # note # TODO', 'fail'],
  ['1..1\nnot ok 1 - bug \\#12 # TODO', 'pass'],
  ['1..1\nnot ok 1 - bug #12 # ToDo: soon', 'pass'],
  ['1..1\nnot ok 1 - a \\\\# TODO', 'pass'],
  ['1..2\nok 1\nnot ok 2 # SKIP', 'pass', 'fail'],
  ['1..1\nok 1 # TODO', 'pass', 'fail'],
  ['1..1\nok 1\nbail out!', 'fail'],
  ['1..1\n        Bail out! deep\nok 1', 'fail'],
  ['1..2\nok 2\nok 1', 'pass'],
  ['1..3\nok 2\nok\nok 1', 'pass'],
  ['1..2\nok 1\nok 1', 'fail'],
  ['1..2\nok 3\nok 1', 'fail'],
  ['1..2\nok 0\nok 1', 'fail'],
  ['1..1\n# Subtest: a\n    not ok 1\n    1..1\nok 1 - a', 'fail'],
  ['1..1\n    1..2\n    ok 1\nok 1', 'fail'],
  ['1..1\n        not ok 1\n    not ok 1 # TODO\n    1..1\nok 1', 'pass'],
  ['1..1\n    not ok 1\n    1..1\nnot ok 1 # TODO', 'pass'],
  ['ok 1\n    not ok 1', 'fail'],
  [
    '1..2\nok 1\n# note\n\n  ---\n  log: |\n    ...\n\n    not ok\n    Bail out!\n  ...\nok',
    'pass',
  ],
  ['1..1\n    ok 1\n      ---\n      a: |\n        Bail out!\n      ...\nok 1', 'pass'],
  ['pragma +unknown\n1..1 # one\nNOT OK 1\n  not ok 1\nok 1', 'pass'],
  ['1..1\nok 1\nworking\rnot ok 2', 'fail'],
  ['1..1\r\nok 1\r', 'pass'],
];

test('verdicts follow version 14, and Meson where it is stricter', (t) => {
  for (const [text, status, inMeson = status] of ROWS)
    t.deepEqual([statusIn('standard', text), statusIn('meson', text)], [status, inMeson], text);
});

test('any comment on an empty plan is the reason to skip', (t) => {
  t.is(parse('\ufeff1..0 # no C\\# here').skipReason, 'no C# here');
  t.is(parse('1..0 # Skipped: no disk').skipReason, 'no disk');
});

test('an escaped description and reason are read back, and are never a directive', (t) => {
  const words = fc
    .array(fc.constantFrom('#', '\\', ' ', 'TODO', 'skip', 'é'))
    .map((parts) => `a${parts.join('')}`.trim());
  const escaped = (text) => text.replace(/[\\#]/g, '\\$&');
  const property = fc.property(words, fc.option(words), (name, reason) => {
    const line = `not ok 1 - ${escaped(name)}${reason ? ` # TODO ${escaped(reason)}` : ''}`;
    t.like(parse(line).tests, [{ name, status: reason ? 'xfail' : 'fail', message: reason ?? '' }]);
  });
  fc.assert(property, SEEDED);
});

test('numbers fit the plan if each comes once, in any order', (t) => {
  const property = fc.property(fc.array(fc.nat(4), { maxLength: 4 }), (ids) => {
    const { fault } = parse(`1..${ids.length}\n${ids.map((id) => `ok ${id}\n`).join('')}`);
    const fits = ids.toSorted().every((id, at) => id === at + 1);
    t.is(fault === undefined, fits, String(ids));
  });
  fc.assert(property, SEEDED);
});

test('a second subtest that fails makes another way of failing', (t) => {
  const wayWith = (second) =>
    failureWayOf(
      { status: 'fail', message: '' },
      parse(`1..1\n    not ok 1 - a\n    ${second} 2 - b\n    1..2\nnot ok 1 - all`).tests,
    );
  t.deepEqual(wayWith('ok').tests, ['all / a']);
  t.true(isWorseWay(wayWith('ok'), wayWith('not ok')));
});
