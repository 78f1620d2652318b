import test from 'ava';
import fc from 'fast-check';
import { clip, duration, printable, printableLine } from '../../runner/report/text.ts';

const pieces = [
  '::',
  ':',
  '##[',
  '#',
  '[',
  'vso',
  '\n',
  '\r',
  ' ',
  '\t',
  '\x1b[0m',
  '\u200b',
  '\u00a0',
  '\x85',
  '\u2028',
  '\u202e',
  '\ud800',
  'é',
];
const nasty = fc.oneof(
  fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join('')),
  fc.string({ unit: 'binary' }),
);
const seeded = { seed: 7, numRuns: 2000 };

test('ordinary text is left alone', (t) => {
  const text = 'naïve 日本語 🙂\n\tstd::vector<int> a[2]; // ## 100%';
  t.is(printable(text), text);
});

test('controls, escape sequences and bidi overrides become visible', (t) => {
  t.is(
    printable('\0\x1b[2J\r\x7f\x9b\u202e\u2066\ud800'),
    String.raw`\x00\x1b[2J\r\x7f\x9b\u202e\u2066\ud800`,
  );
});

test('workflow commands are disarmed, also indented or in mid-line', (t) => {
  t.is(
    printable('::error::a\n \t::b\nc ##[d] ##vso[e]'),
    '\\x3a:error::a\n \t\\x3a:b\nc ##\\x5bd] ##vso\\x5be]',
  );
});

test('no text comes out with a control or a command in it', (t) => {
  fc.assert(
    fc.property(nasty, (text) => {
      const shown = printable(text);
      t.notRegex(shown, /[^\P{Cc}\n\t]|\p{Bidi_Control}|\p{Cs}|##\[/u);
      t.false(shown.split('\n').some((line) => line.trimStart().startsWith('::')));
      t.is(shown.split('\n').length, text.split('\n').length);
      t.false(printableLine(text).includes('\n'));
    }),
    seeded,
  );
});

test('a long text keeps its start and its end, and states the cut', (t) => {
  const lines = Array.from({ length: 100 }, (_, index) => `line ${index}`).join('\n');
  t.is(
    clip(lines, { chars: 1000, lines: 4, rest: 'page' }),
    'line 0\nline 1\n[... cut here; more in page ...]\nline 98\nline 99',
  );
  t.is(clip(`ab${'x'.repeat(99)}yz`, { chars: 4 }), 'ab\n[... cut here ...]\nyz');
});

test('a text within the limit is never cut', (t) => {
  fc.assert(
    fc.property(nasty, (text) => {
      t.is(clip(text, { chars: text.length + 1, lines: text.split('\n').length }), text);
    }),
    seeded,
  );
});

test('durations round into the next unit', (t) => {
  t.deepEqual([0.4, 999.6, 12_340, 59_990, 125_000].map(duration), [
    '0 ms',
    '1.0 s',
    '12.3 s',
    '1 min 0 s',
    '2 min 5 s',
  ]);
});
