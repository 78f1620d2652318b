// Runs other tests again, with a supervisor that is built with AddressSanitizer and UBSan.
import test from 'ava';
import { execa } from 'execa';
import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { forkLibraryOf, keptSupervisor } from '../../runner/host/process/supervisor-program.ts';
import { project, repoRoot } from '../helpers/project.js';
import { STRICT_FLAGS, SUPERVISOR_SOURCES } from '../helpers/supervisor.js';

const TESTS = [
  'supervisor/commands.test.js',
  'supervisor/cores.test.js',
  'supervisor/fork-servers.test.js',
  'supervisor/notices.test.js',
  'supervisor/suspend.slow.test.js',
  'projects/ctest.test.js',
  'projects/side-effects.slow.test.js',
  'cli/commands/exec.slow.test.js',
];

test('the sanitizers find nothing in the supervisor', async (t) => {
  const p = project(t);
  // The supervisor has no environment, and its launchers have no standard error.
  const options = `log_path=${p.path('findings/one')}`;
  p.write(
    'options.c',
    ['asan', 'ubsan']
      .map((name) => `const char *__${name}_default_options(void) { return "${options}"; }\n`)
      .join(''),
  );
  const program = p.path(`home/kit-rt-supervisor/${path.basename(keptSupervisor())}`);
  for (const folder of [path.dirname(program), p.path('findings')])
    mkdirSync(folder, { recursive: true });
  const library = SUPERVISOR_SOURCES.find((file) => file.endsWith('.preload.c'));
  const sources = SUPERVISOR_SOURCES.filter((file) => file !== library);
  const sanitize = ['-g', '-fsanitize=address,undefined', '-static-libasan', '-static-libubsan'];
  const flags = [...STRICT_FLAGS, '-Wno-missing-prototypes', ...sanitize];
  await execa('gcc', [...flags, ...sources, p.path('options.c'), '-o', program]);
  await execa('gcc', [...STRICT_FLAGS, '-shared', '-fPIC', library, '-o', forkLibraryOf(program)]);

  const { exitCode, all } = await execa(
    'node_modules/.bin/ava',
    TESTS.map((file) => `test/${file}`),
    {
      cwd: repoRoot,
      env: { XDG_CACHE_HOME: p.path('home') },
      stdin: 'ignore',
      all: true,
      reject: false,
    },
  );
  t.deepEqual(
    readdirSync(p.path('findings')).map((name) => p.read(`findings/${name}`)),
    [],
  );
  t.is(exitCode, 0, all);
  // A supervisor that did not start would have been replaced by a plain one.
  t.true(p.read(path.relative(p.root, program)).includes('AddressSanitizer'));
});
