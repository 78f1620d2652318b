import test from 'ava';
import { execa } from 'execa';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { createCommandLine } from '../../runner/cli/command-line.ts';
import { configSchema, toolchainSchema } from '../../runner/config/schema.ts';
import { bundledTuples } from '../../runner/config/tuples.ts';
import { DIRECTIVE_KEYS } from '../../runner/sources/rules/directive-keys.ts';
import { escapePattern } from '../../runner/model/text/words.ts';
import { example } from '../helpers/example.js';
import { copyKit, project, repoRoot } from '../helpers/project.js';

const page = (name) => readFileSync(`${repoRoot}/docs/${name}`, 'utf8');

test.serial('tcc compiles the cases of its tuple', async (t) => {
  const p = example(t, 'tcc');
  const { results, exitCode } = await p.test();
  t.like(results, [{ tuple: 'x64' }, { tuple: 'x64-tcc', status: 'pass' }]);
  t.is(exitCode, 0);
  p.write('cases/varargs.c', '#ifdef __TINYC__\nint test_main(void) { return 298; }\n#endif');
  t.is((await p.test(['--tuple', 'x64-tcc'])).result.message, 'returned 298, expected 42');
});

test.serial('doctor passes chibicc, and faults it once the headers cannot be built', async (t) => {
  const p = example(t, 'chibicc');
  const sound = await p.kit(['doctor']);
  t.regex(sound.stdout, /ok +freestanding\n +ok +hosted\n/);
  t.is(sound.exitCode, 0);

  rmSync(p.path('include/stddef.h'));
  const broken = await p.kit(['doctor']);
  t.regex(broken.stdout, /FAULT freestanding: .*headers in kit\/ does not build[^]*string\.h/);
  t.is(broken.exitCode, 2);

  p.write('kit-rt.json', p.read('kit-rt.json').replace('-I{include}', ''));
  const without = await p.kit(['doctor']);
  t.regex(without.stdout, /ok +freestanding: .*Add -I\{include\}/);
});

test.serial("the bundled suite passes the example's memmove, and fails a faulty one", async (t) => {
  const p = example(t, 'own-runtime');
  const args = ['--bundled', '--filter', 'memmove', '--tuple', 'rv64', '--sources', 'memmove.c'];
  t.is((await p.test(args)).exitCode, 0);
  const { results } = await p.test([...args, '--cflags=-DALWAYS_FORWARD']);
  t.is(results.find((one) => one.case === 'cases/memory/memmove_up').status, 'fail');
});

test.serial('one JSON file adds a tuple, with backtraces and crash stacks', async (t) => {
  const p = project(t, { 'crash.c': 'int test_main(void) { return *(volatile int *)0; }' });
  copyKit(p, ['dist', 'toolchains', 'cases/backtrace', 'cases/support', 'runner']);
  symlinkSync(`${repoRoot}/node_modules`, p.path('kit/node_modules'));
  cpSync(`${repoRoot}/docs/examples/new-tuple/mipsel.json`, p.path('kit/toolchains/mipsel.json'));
  const args = [
    'kit/dist/bin/kit-rt.js',
    'test',
    '--tuple',
    'mipsel',
    '--bundled',
    'crash.c',
    '--filter',
    'backtrace|crash',
  ];
  await execa(process.execPath, args, { cwd: p.root, env: p.env, reject: false });
  const { results } = p.report();
  t.like(results.pop(), { status: 'crash', threads: [{ frames: [{ function: 'test_main' }] }] });
  t.is(results.find((one) => one.case.endsWith('backtrace_capture')).status, 'pass');
  t.deepEqual(
    results.filter((one) => !['pass', 'skip'].includes(one.status)),
    [],
  );
});

test('the docs name every command, flag, key, directive and tuple', (t) => {
  const everything = readdirSync(`${repoRoot}/docs`)
    .filter((name) => name.endsWith('.md'))
    .map(page)
    .join('\n');
  const { commands } = createCommandLine(() => {});
  const keys = [configSchema, toolchainSchema].flatMap((schema) => Object.keys(schema.entries));
  const words = [
    ...commands.map((command) => `kit-rt ${command.name()}`),
    ...commands.flatMap((command) => command.options.map((option) => option.long)),
    ...[...keys, ...DIRECTIVE_KEYS.keys()].map((key) => `\`${key}`),
  ];
  // Without the lookarounds, `--cache-dir` would pass for `--cache`.
  const isNamed = (word) =>
    new RegExp(`(?<![\\w-])${escapePattern(word)}(?![\\w-])`).test(everything);
  t.deepEqual(['--cache-dir', '--cache-d', '-cache-dir'].map(isNamed), [true, false, false]);
  t.deepEqual(
    words.filter((word) => !isNamed(word)),
    [],
  );
  for (const { name, triple, traits } of bundledTuples()) {
    const row = page('tuples.md')
      .split('\n')
      .find((line) => line.startsWith(`| \`${name}\``));
    const cells = row.split('|').map((cell) => cell.trim());
    t.deepEqual([cells[2], cells[4].split(' ')], [triple, traits], name);
  }
});

test('every link between the pages leads to a file and a heading', (t) => {
  const pages = readdirSync(`${repoRoot}/docs`).filter((name) => name.endsWith('.md'));
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const name of ['../README.md', ...pages]) {
    for (const [, link] of page(name).matchAll(/\]\((?!https:)([^)\s]+)\)/g)) {
      const [target, anchor] = link.split('#');
      const from = path.resolve(repoRoot, 'docs', name);
      const file = target ? path.resolve(from, '..', target) : from;
      t.true(existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)), `${name}: ${link}`);
    }
  }
});

test("the README's index has four groups, and lists every page once", (t) => {
  const sections = page('../README.md').split(/^## /m);
  const index = sections.find((text) => text.startsWith('Documentation'));
  t.deepEqual(index.match(/(?<=^### ).*/gm), ['Start', 'Do a job', 'Look up', 'Contribute']);
  t.deepEqual(
    index.match(/(?<=\]\(docs\/)[^)#]+/g).toSorted(),
    readdirSync(`${repoRoot}/docs`)
      .filter((name) => name.endsWith('.md'))
      .toSorted(),
  );
});
