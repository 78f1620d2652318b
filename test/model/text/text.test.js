import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { UserError } from '../../../runner/model/errors.ts';
import { parseSelector, selects } from '../../../runner/model/text/selector.ts';
import { fillTemplate } from '../../../runner/model/text/template.ts';
import { formatDuration, parseDuration } from '../../../runner/model/text/units.ts';
import { joinWords } from '../../../runner/model/text/words.ts';
import { SEEDED } from '../../helpers/cases.js';

const WORDS = ['rv64', 'O2', '32bit', 'big-endian'];

test('a selector is an or of ands, in any letter case and spacing', (t) => {
  const term = fc.tuple(fc.boolean(), fc.constantFrom(...WORDS));
  const selector = fc.array(fc.array(term, { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(selector, fc.subarray(WORDS), (alternatives, facts) => {
      const text = alternatives
        .map((terms) =>
          terms.map(([not, word]) => (not ? '!' : '') + word.toUpperCase()).join(' + '),
        )
        .join(', ');
      const holds = alternatives.some((terms) =>
        terms.every(([not, word]) => facts.includes(word) !== not),
      );
      t.is(
        selects(parseSelector(text, WORDS), new Set(facts.map((word) => word.toLowerCase()))),
        holds,
      );
    }),
    SEEDED,
  );
});

test('durations are parsed, refused if invalid, and read back as they are written', (t) => {
  t.deepEqual(
    ['10', '1.5s', '250ms', '2 M', '.5'].map(parseDuration),
    [10_000, 1500, 250, 120_000, 500],
  );
  for (const text of ['', '0', '-1', 'soon', '1d', '25h', '1e9']) {
    t.throws(() => parseDuration(text), { instanceOf: UserError }, text);
  }
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 86_400_000 }),
      (ms) => void t.is(parseDuration(formatDuration(ms)), ms),
    ),
    SEEDED,
  );
});

test('a shell reads a joined command back as the same words', async (t) => {
  const unit = fc.constantFrom(...Array.from('a é\'"\\$`;*~#!={},\n\t\x1b-'));
  const words = fc.sample(fc.string({ unit, maxLength: 8 }), SEEDED);
  const { stdout } = await execa('bash', ['-c', `printf '%s\\0' ${joinWords(words)}`]);
  t.deepEqual(stdout.split('\0').slice(0, -1), words);
});

test('what fills a placeholder is never read as a placeholder or split', (t) => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constantFrom('{output}', '$&', 'a b')), (text) => {
      const filled = fillTemplate(['cc', '-i{input}', '{cflags}'], {
        input: text,
        output: 'o',
        cflags: [text, text],
      });
      t.deepEqual(filled, ['cc', `-i${text}`, text, text]);
    }),
    SEEDED,
  );
});
