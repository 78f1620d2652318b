import test from 'ava';
import fc from 'fast-check';
import { matcherOf } from '../../../runner/sources/rules/known-failures.ts';
import {
  entryFor,
  formatKnownFile,
  parseKnownFile,
} from '../../../runner/sources/rules/known-file.ts';
import { UserError } from '../../../runner/model/errors.ts';
import { selects } from '../../../runner/model/text/selector.ts';
import { reviseKnownFile } from '../../../runner/run/known/revise.ts';
import { SEEDED } from '../../helpers/cases.js';

const VOCABULARY = ['x64', 'arm', 'mips', '32bit', 'O0', 'O2'];
const parse = (text) => parseKnownFile(text, 'known', VOCABULARY);

test('any id, way and reason survive being written and read', (t) => {
  const text = fc.string({ unit: fc.constantFrom(...'a./ #[]"\\*!\n\r\té,+'), minLength: 1 });
  fc.assert(
    fc.property(text, text, fc.option(text, { nil: undefined }), (id, words, way) => {
      const reason = `${words} as "${words}"`;
      const entry = entryFor(id, [[{ word: 'x64', isNegated: true }]], reason, way);
      const { entries } = parse(formatKnownFile({ ...parse(''), entries: [entry] }));
      t.like(entries, [{ glob: id, isExact: true, selector: entry.selector, way }]);
      t.is(entries.length, 1);
    }),
    SEEDED,
  );
});

test('any text is either refused clearly, or written back with all its lines', (t) => {
  const pieces = ['a', 'b/*', ' ', '#', '[x64]', '[', '"', ' as "x"', '\n', '\r\n', '\\'];
  const linesOf = (text) =>
    text
      .split(/\r?\n/)
      .filter((line) => line.trim())
      .toSorted();
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
      let file;
      try {
        file = parse(parts.join(''));
      } catch (error) {
        return void t.true(error instanceof UserError);
      }
      t.deepEqual(linesOf(formatKnownFile(file)), linesOf(parts.join('')));
    }),
    SEEDED,
  );
});

const IDS = ['a/one', 'a/two', 'b/one'];
const VARIANTS = ['x64', 'arm', 'mips'].flatMap((tuple) =>
  ['o0', 'o2'].map((opt) => ({
    words: new Set([tuple, opt, ...(tuple === 'x64' ? [] : ['32bit'])]),
    terms: [tuple, opt].map((word) => ({ word, isNegated: false })),
  })),
);
const CELLS = IDS.flatMap((id) => VARIANTS.map((variant) => ({ id, ...variant })));

const isKnown = ({ entries }, { id, words }) =>
  entries.some((entry) => matcherOf(entry)(id) && selects(entry.selector, words));

test('after an update, what ran is known if it failed, and what did not run is as it was', (t) => {
  const line = fc
    .tuple(
      fc.constantFrom(...IDS, 'a/*', '**', '*/one'),
      fc.constantFrom('', '[x64]', '[32bit+O2]', '[!arm]', '[x64+O0,mips]', '[O2]'),
    )
    .map((parts) => `${parts.join(' ')}\n`);
  const fates = fc.array(fc.constantFrom('fails', 'passes', 'absent'), {
    minLength: CELLS.length,
    maxLength: CELLS.length,
  });
  const all = VARIANTS.map(({ words }) => words);
  const scope = { variants: { withSelector: all, withoutSelector: all }, idsFor: () => IDS };
  fc.assert(
    fc.property(fc.array(line, { maxLength: 4 }), fates, (lines, fate) => {
      const before = parse(lines.join(''));
      const news = CELLS.flatMap((cell, at) => {
        if (fate[at] !== (isKnown(before, cell) ? 'passes' : 'fails')) return [];
        return { ...cell, kind: fate[at] === 'fails' ? 'new' : 'mended', message: 'check 1' };
      });
      const after = parse(formatKnownFile(reviseKnownFile(before, news, scope)));
      t.deepEqual(
        CELLS.map((cell) => isKnown(after, cell)),
        CELLS.map((cell, at) =>
          fate[at] === 'absent' ? isKnown(before, cell) : fate[at] === 'fails',
        ),
      );
    }),
    SEEDED,
  );
});
