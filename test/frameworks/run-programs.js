// Runs a program with a real framework in many ways. It is compiled once, and each case links that.
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { machine } from 'node:os';
import { which } from '../../runner/host/process/which.ts';
import { project } from '../helpers/project.js';
import { checkXml } from '../report/fixtures.js';

/**
 * Compiles one of `programs/` to `all.o` in a new project. With `hostLibrary`, which holds the
 * linker's words for it, the program is for the host's processor.
 */
export async function compile(t, source, flags, hostLibrary) {
  const arch = hostLibrary ? machine() : 'aarch64';
  const p = project(t, { [source]: readFileSync(`${import.meta.dirname}/programs/${source}`) });
  const compiler = which('clang++-19') ?? 'clang++';
  const common = [`--target=${arch}-linux-gnu`, '-gline-tables-only', '-ffile-compilation-dir=.'];
  await execa(compiler, [...common, ...flags, '-c', source, '-o', 'all.o'], { cwd: p.root });
  return { p, arch, hostLibrary };
}

/** Runs one case for each list of directives, and gives the results by name. */
export async function runAll({ p, arch, hostLibrary }, cases) {
  for (const [name, directives] of Object.entries(cases)) {
    const linking = hostLibrary ? ['link dynamic', `ldflags ${hostLibrary}`] : [];
    const lines = ['hosted', 'sources all.o', ...linking, ...directives].map(
      (line) => `// kit: ${line}\n`,
    );
    p.write(`${name}.cpp`, lines.join(''));
  }
  const files = Object.keys(cases).map((name) => `${name}.cpp`);
  const { results } = await p.test([...files, '--tuple', arch, '--opt', '0']);
  await checkXml(p.path('results/junit.xml'));
  return Object.fromEntries(results.map((result) => [result.case, result]));
}

/** Runs each shell command as a test of a CMake project, in which `$T` is the program. */
export async function runScripts({ p, arch, hostLibrary = '' }, scripts, env) {
  const tests = Object.entries(scripts).map(
    ([name, script]) => `add_test(NAME ${name} COMMAND sh -c [=[${script}]=])
set_tests_properties(${name} PROPERTIES ENVIRONMENT T=$<TARGET_FILE:t> SKIP_REGULAR_EXPRESSION "  SKIPPED ")`,
  );
  p.write(
    'CMakeLists.txt',
    `cmake_minimum_required(VERSION 3.22)\nproject(demo CXX)\nenable_testing()
add_executable(t all.o)\nset_target_properties(t PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(t ${hostLibrary})\n${tests.join('\n')}`,
  );
  const { results } = await p.test(['--cmake', '.', '--tuple', arch, '--opt', '0'], { env });
  return Object.fromEntries(results.map((result) => [result.case, result]));
}

export const verdictsOf = (results) =>
  Object.fromEntries(
    Object.entries(results).map(([name, one]) => [name, `${one.status} ${one.message}`.trim()]),
  );
export const unseenSummary = (framework) =>
  `fail ${framework}'s summary was not seen, so a test may have called exit. Leave it in the output or in a file of its own, or set protocol none`;
export const statusesOf = ({ tests }) =>
  Object.fromEntries(tests.map(({ name, status }) => [name, status]));
