import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { cmakeRegex } from '../../runner/sources/cmake/cmake-regex.ts';
import { project } from '../helpers/project.js';

const ATOMS = [
  'a',
  'b',
  'd',
  '1',
  'é',
  '.',
  '{',
  '{1}',
  '}',
  ']',
  '-',
  '\n',
  '\\.',
  '\\d',
  '\\\\',
  '\\(',
  '[a-c]',
  '[^a]',
  '[]a]',
  '[^]]',
  '[\\d]',
  '[a^-]',
  '[[]',
  '(a|b)',
  '(ab)',
];
const piece = fc
  .tuple(fc.constantFrom(...ATOMS), fc.constantFrom('', '', '', '*', '+', '?'))
  .map((parts) => parts.join(''));
const pattern = fc
  .tuple(
    fc.constantFrom('', '', '^'),
    fc.array(piece, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('', '', '$', '|b'),
  )
  .map((parts) => parts.flat().join(''));
const text = fc.string({ unit: fc.constantFrom(...'abd1é.{}[]\\^-(\n'), maxLength: 5 });

test('a translated expression matches exactly what CMake matches', async (t) => {
  const pairs = fc.sample(fc.tuple(pattern, text), { seed: 7, numRuns: 3000 });
  // CMake drops a newline that directly follows the opening bracket.
  const quoted = (value) => `[==[\n${value}]==]`;
  const script = pairs.map(
    ([source, input]) =>
      `set(input ${quoted(input)})\nif(input MATCHES ${quoted(source)})\nmessage(y)\nelse()\nmessage(n)\nendif()\n`,
  );
  const p = project(t, {
    'match.cmake': `cmake_minimum_required(VERSION 3.22)\n${script.join('')}`,
  });
  const answers = (await execa('cmake', ['-P', p.path('match.cmake')])).stderr.split('\n');
  const differing = pairs.filter(
    ([source, input], at) =>
      cmakeRegex(source).test(Buffer.from(input).toString('latin1')) !== (answers[at] === 'y'),
  );
  t.deepEqual(differing, []);
  t.true(answers.includes('y') && answers.includes('n'));
});

test('an expression that CMake refuses is not valid', (t) => {
  for (const source of ['(a', 'a)', '[a', '*a', 'a**', 'a+?', '(?:a)', 'a\\'])
    t.is(cmakeRegex(source), undefined, source);
});
