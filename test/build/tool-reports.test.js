import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { existsSync } from 'node:fs';
import {
  graphedHeaders,
  listedHeaders,
  REPORT_OPTIONS,
  withoutReports,
} from '../../runner/build/batch/header-report.ts';
import { LinkInputs } from '../../runner/build/inputs/libraries.ts';
import { Snapshot } from '../../runner/host/cache/snapshot.ts';
import { parseMakeRules, splitOffRules } from '../../runner/build/inputs/make-rules.ts';
import { featuresOfSource } from '../../runner/build/inputs/source-text.ts';
import { SEEDED } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const awkwardNames = (seed) => [
  ...new Set(
    fc
      .sample(fc.string({ unit: fc.constantFrom(...Array.from("ab é$#:%=|{}'")), maxLength: 12 }), {
        seed,
        numRuns: 60,
      })
      .map((name) => `x${name}.h`),
  ),
];

function including(t, names) {
  return project(t, {
    'a.c': names.map((name) => `#include "${name}"\n`).join(''),
    ...Object.fromEntries(names.map((name, index) => [name, `int n${index};`])),
  });
}

for (const cc of ['clang-19', 'gcc']) {
  test(`any header name comes back whole from the rules of ${cc}`, async (t) => {
    const names = awkwardNames(SEEDED.seed);
    const p = including(t, names);
    const { stdout } = await execa(cc, ['-MM', 'a.c'], { cwd: p.root });
    t.deepEqual(
      parseMakeRules(stdout, (name) => existsSync(p.path(name))),
      [['a.c', ...names]],
    );
  });
}

test("any header name comes back whole from a batch's list and its graph", async (t) => {
  const names = awkwardNames(SEEDED.seed + 1);
  const p = including(t, names);
  const { stdout } = await execa('clang-19', ['-cc1', '-Eonly', ...REPORT_OPTIONS, 'a.c'], {
    cwd: p.root,
    stripFinalNewline: false,
  });
  const spelled = names.map((name) => `./${name}`);
  t.deepEqual(listedHeaders(stdout), spelled);
  t.deepEqual(graphedHeaders(stdout).toSorted(), ['a.c', ...spelled].toSorted());
  t.is(withoutReports(stdout), '');
});

test('stray text gives no empty name, is not split off as a rule, and hides no .incbin', (t) => {
  const pieces = ['\\', '\n', ' ', ':', '$', 'a', '"', '/*', '__has_include', '(', '#', 'pragma'];
  t.false(featuresOfSource('__asm__("nop");').hidesInputs);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 }), (text) => {
      t.false(
        parseMakeRules(text, () => false)
          .flat()
          .includes(''),
      );
      t.deepEqual(splitOffRules(text), { rules: '', rest: text });
      t.true(featuresOfSource(`__asm__(".inc" "bin \\"x\\"");\n${text}`).hidesInputs);
    }),
    SEEDED,
  );
});

test('a library folder inside a sysroot is tracked, even if the path has "=" in it', (t) => {
  const inputs = new LinkInputs(new Snapshot('/nowhere'), '/scratch');
  const { folders } = inputs.describe(['ld', '--sysroot=/opt/arch=arm', '-L=lib'], []).inputs;
  t.true(folders.includes('/opt/arch=arm/lib'), folders.join());
});
