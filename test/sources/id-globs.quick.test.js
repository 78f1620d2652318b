import test from 'ava';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { idMatcher } from '../../runner/sources/rules/config-rules.ts';
import { refused, returning, SEEDED } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test("the shortcut before a glob never changes picomatch's answer", (t) => {
  const pieces = [...'ab/.*?[]{,}()+@!|\\"^$-', '**', '{a,b}', '[ab]', '+(a)', '?(b)', '(a)?'];
  const glob = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 });
  const ids = fc.sample(
    fc.string({ unit: fc.constantFrom(...'ab/.'), minLength: 1, maxLength: 4 }),
    SEEDED,
  );
  fc.assert(
    fc.property(glob, (parts) => {
      const text = parts.join('');
      const isMatch = picomatch(text, { dot: true });
      t.deepEqual(
        ids.filter(idMatcher(text)),
        ids.filter((id) => text === '**' || isMatch(id)),
        text,
      );
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test('a file of known failures with too many globs is refused, with the limit', async (t) => {
  const lines = Array.from({ length: 50_001 }, (_, at) => `cases/a${at}*\n`);
  const p = project(t, { 'cases/a.c': returning(42), 'known.txt': lines.join('') });
  refused(t, await p.kit(['list', '--known', 'known.txt']), /limit of 50,000 globs/);
  p.write('known.txt', lines.slice(0, 1001).join('').replaceAll(/a\d+/g, '{$&,b}'));
  refused(t, await p.kit(['list', '--known', 'known.txt']), /known\.txt:1: .* limit is 1,000/);
});
