// Holds the counts to those of clang's own runtime and llvm-cov, on generated programs.
import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { REFERENCE_LLVM } from '../../runner/toolchain/candidates.ts';
import { project, repoRoot } from '../helpers/project.js';
import { lcovCounts } from './helpers.js';

const SEED = Number(process.env.KIT_RT_TEST_SEED ?? 42);
const PROGRAMS = Number(process.env.KIT_RT_TEST_EDITS ?? 12);
const tool = (name) => `${name}-${REFERENCE_LLVM}`;

/** It is only unpacked, since an installed one would change what clang links in the other tests. */
async function unpackedRuntime() {
  const cwd = `${repoRoot}/node_modules/.cache/${tool('clang-runtime')}`;
  const folder = `${cwd}/usr/lib/${tool('llvm')}/lib/clang/${REFERENCE_LLVM}`;
  if (existsSync(folder)) return folder;
  mkdirSync(cwd, { recursive: true });
  await execa('apt-get', ['download', '-qq', `${tool('libclang-rt')}-dev`], { cwd });
  await execa('dpkg-deb', ['-x', readdirSync(cwd).find((name) => name.endsWith('.deb')), '.'], {
    cwd,
  });
  return folder;
}

const space = fc.constantFrom(' ', '\n', '\n', '\n\n', '\n/* note */\n');
const { statement } = fc.letrec((tie) => {
  const [test, inner, block] = [tie('condition'), tie('statement'), tie('block')];
  const form = (...parts) =>
    fc
      .tuple(
        ...parts.flatMap((part) => [typeof part === 'string' ? fc.constant(part) : part, space]),
      )
      .map((words) => words.join(''));
  return {
    condition: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('next() % 2', 'next() % 7', 'next() > 99999', 'ODD(next())', '1'),
      form('(', test, '&&', test, ')'),
      form('(', test, '||', test, ')'),
      form('(', test, '?', test, ':', test, ')'),
    ),
    block: fc.array(inner, { minLength: 1, maxLength: 3 }).map((all) => `{\n${all.join('\n')}\n}`),
    statement: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.constantFrom(
        'next();',
        'BUMP(3);',
        'if (next() % 9 == 0) return 1;',
        'if (next() % 9 == 1) goto out;',
      ),
      form('if (', test, ')', block),
      form('if (', test, ')', block, 'else', inner),
      form(
        'for (int i = 0; i < 3; i++) { if (',
        test,
        ') continue;',
        inner,
        'if (',
        test,
        ') break; }',
      ),
      form('do', block, 'while (next() % 3 == 0);'),
      form('switch (next() % 4) { case 0:', block, 'case 1:', block, 'break; default:', block, '}'),
      form('{\n#ifdef ABSENT\n', inner, '\n#else\n', inner, '\n#endif\n}'),
    ),
  };
});

const sourceOf = (bodies) => `#define ODD(x) ((x) & 1)
#define BUMP(n) do { \\
  if (ODD(next())) \\
    state += n; \\
} while (0)
static unsigned state = 1;
static unsigned next(void) { return (state = state * 1103515245 + 12345) >> 16; }
${bodies.map((body, at) => `int f${at}(void) {\n${body.join('\n')}\nout:\nreturn 0;\n}`).join('\n')}
int main(void) {
  for (int round = 0; round < 20; round++) { ${bodies
    .slice(1)
    .map((_, at) => `f${at}();`)
    .join(' ')} }
  return 0;
}
`;

const summaryOf = (lcov) => ({
  functions: lcov.match(/^FNDA:\d+/gm).toSorted(),
  // llvm-cov lists the ways that a constant never takes, and counts passing over a `case` that never
  // ran. kit-rt does neither.
  branches: (lcov.match(/(?<=^BRDA:)\d+,\d+,\d+,[1-9]\d*/gm) ?? [])
    .filter((record) => !lcov.includes(`\nDA:${parseInt(record)},0\n`))
    .map((record) => record.replace(/,.*,/, ' '))
    .toSorted(),
});

test("generated programs get the counts that clang's own runtime gives them", async (t) => {
  const bodies = fc.array(fc.array(statement, { minLength: 1, maxLength: 3 }), {
    minLength: 3,
    maxLength: 4,
  });
  const sources = fc.sample(bodies, { seed: SEED, numRuns: PROGRAMS }).map(sourceOf);
  const p = project(t, Object.fromEntries(sources.map((text, at) => [`cases/p${at}.c`, text])));
  const run = await p.test(['--coverage', '--hosted', '--tuple', 'x64,s390x']);
  t.is(run.exitCode, 0, run.all);
  const runtime = await unpackedRuntime();
  const native = (name, ...args) =>
    execa(name, args, { cwd: p.root, env: { LLVM_PROFILE_FILE: 'raw' } });
  for (const at of sources.keys()) {
    const file = `cases/p${at}.c`;
    const flags = ['-fprofile-instr-generate', '-fcoverage-mapping', `-resource-dir=${runtime}`];
    await native(tool('clang'), ...flags, '-w', file, '-o', 'native');
    await native('./native');
    await native(tool('llvm-profdata'), 'merge', 'raw', '-o', 'profile');
    const { stdout } = await native(
      tool('llvm-cov'),
      'export',
      '-format=lcov',
      '-instr-profile=profile',
      'native',
    );
    const expected = stdout.replace(`${p.root}/`, '');
    for (const tuple of ['x64', 's390x']) {
      const records = p.read(`results/coverage/${tuple}.info`).split('end_of_record');
      const own = records.find((record) => record.includes(`SF:${file}\n`));
      t.deepEqual(lcovCounts(own), lcovCounts(expected), sources[at]);
      t.deepEqual(summaryOf(own), summaryOf(expected), sources[at]);
    }
  }
});
