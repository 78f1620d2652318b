import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { join, split } from 'shlex';
import { run } from './measure.js';

const toolchains = fileURLToPath(new URL('../toolchains', import.meta.url));

export const LIT = '/usr/lib/llvm-19/build/utils/lit/lit.py';
const LLD = '/usr/bin/ld.lld-19';

/**
 * Adapts the commands that kit-rt recorded for a peer, meaning lit or ninja with ctest. With
 * `isUsual` the peer gets the common set-up of lld and Debian's qemu-user. Otherwise it gets the
 * linker and the qemu that kit-rt chose.
 */
function commandsOf(result, project, folder, isUsual) {
  const [build, launch] = result.commands.map((command) => split(command));
  const isLinkerChoice = (word) => /^--ld-path=|^-Wl,--(no-fork|threads)/.test(word);
  const program = `${folder}/${result.tuple}-${path.basename(result.case)}`;
  const replacements = {
    [result.file]: path.resolve(project, result.file),
    'runtime.o': `${folder}/runtime-${result.tuple}.o`,
    program,
  };
  const words = build.map((word) => replacements[word] ?? word);
  const qemu = launch.at(-2);
  const expected = `${replacements[result.file]}.expected`;
  const emulate = join([isUsual ? qemu.replace(/-static$/, '') : qemu, program]);
  // Each program gets its own folder, or a case that writes files would clash with itself on other
  // tuples.
  const cwd = `${program}.cwd`;
  mkdirSync(cwd);
  return {
    name: path.basename(program),
    program,
    source: replacements[result.file],
    build: isUsual ? [...words.filter((word) => !isLinkerChoice(word)), `--ld-path=${LLD}`] : words,
    emulate,
    check: existsSync(expected)
      ? `cd ${cwd} && ${emulate} > ${program}.out && cmp ${program}.out ${expected}`
      : `cd ${cwd} && ${emulate}; test $? = ${result.exitCode}`,
  };
}

/** Builds the runtime for the peers, untimed. kit-rt's cold time includes building its own. */
function buildRuntime(result, folder) {
  const [build] = result.commands.map((command) => split(command));
  const { arch } = JSON.parse(readFileSync(`${toolchains}/${result.tuple}.json`, 'utf8'));
  const mode = build.includes('-ffreestanding') ? 'freestanding' : 'hosted';
  const flags = build.slice(0, build.indexOf(result.file));
  const own = [
    '-O2',
    '-DKIT_HAS_LIBGCC',
    '-DKIT_WRAPS_EXIT',
    `-I${toolchains}/runtime/arch/${arch}`,
  ];
  run([
    ...flags,
    ...own,
    '-c',
    `${toolchains}/runtime/src/${mode}.c`,
    '-o',
    `${folder}/runtime-${result.tuple}.o`,
  ]);
}

/** Sets up lit, and ninja with ctest, to build and run the same tests as a kit-rt run. */
export function setUpPeers({ results, project, folder, jobs, isUsual }) {
  mkdirSync(`${folder}/lit`, { recursive: true });
  for (const result of new Map(results.map((one) => [one.tuple, one])).values())
    buildRuntime(result, folder);
  const tests = results.map((result) => commandsOf(result, project, folder, isUsual));

  const rules = tests.map(
    ({ program, source, build }) =>
      `build ${program}: cc ${source}\n  line = ${join(build)} -MD -MF ${program}.d`,
  );
  writeFileSync(
    `${folder}/build.ninja`,
    `rule cc\n  command = $line\n  depfile = $out.d\n  deps = gcc\n${rules.join('\n')}\n`,
  );
  writeFileSync(
    `${folder}/CTestTestfile.cmake`,
    tests.map(({ name, check }) => `add_test(${name} /bin/sh -c [=[${check}]=])\n`).join(''),
  );
  writeFileSync(
    `${folder}/lit/lit.cfg.py`,
    "import lit.formats\nconfig.name = 'bench'\nconfig.test_format = lit.formats.ShTest(True)\nconfig.suffixes = ['.test']\n",
  );
  for (const { name, build, check } of tests)
    writeFileSync(`${folder}/lit/${name}.test`, `RUN: ${join(build)}\nRUN: ${check}\n`);
  writeFileSync(`${folder}/programs`, tests.map(({ emulate }) => `${emulate}\n`).join(''));

  const warm = () =>
    run(['ninja', `-j${jobs}`], folder) +
    run(['ctest', `-j${jobs}`, '--output-junit', 'junit.xml'], folder);
  return {
    warm,
    cold() {
      for (const { program } of tests) rmSync(program, { force: true });
      return warm();
    },
    lit: () => run(['python3', LIT, `-j${jobs}`, '--xunit-xml-output', 'lit.xml', 'lit'], folder),
    // xargs exits 123 when a command exits with 1 to 125, as a passing case does with 42.
    floor: () =>
      run(
        ['sh', '-c', `xargs -P${jobs} -L1 env -i < programs > /dev/null; test $? -le 123`],
        folder,
      ),
  };
}
