import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFile, isFolder, readText } from '../../host/files/files.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { escapePattern } from '../../model/text/words.ts';
import { cmakeToolchainFile } from '../../toolchain/cross/cross-files.ts';
import { isProgram, type NinjaTarget } from './ninja.ts';
import { repositoryOf } from './sources.ts';
import type { FailedStep, Steps } from './steps.ts';
import {
  NAMES_OPPOSITE,
  NAMES_TESTS,
  requireBuildTool,
  type SystemContext,
  type SystemDriver,
} from './system.ts';

// CMake's own flags for these build types hold -DNDEBUG, and some projects force a type.
const NO_TYPE_FLAGS = ['C', 'CXX', 'ASM']
  .flatMap((language) =>
    ['RELEASE', 'RELWITHDEBINFO', 'MINSIZEREL'].map((type) => `${language}_FLAGS_${type}`),
  )
  .map((name) => `set(CMAKE_${name} "" CACHE STRING "")\n`)
  .join('');

export function cmakeDriver(context: SystemContext): SystemDriver {
  const { project, tools, build, toolsFolder } = context;
  const cmake = requireBuildTool('cmake', project);
  const ctest = which(`${path.dirname(cmake)}/ctest`) ?? requireBuildTool('ctest', project);
  const toolchainFile = `${toolsFolder}/toolchain.cmake`;
  if (project.defines.some((pair) => /^CMAKE_TOOLCHAIN_FILE\b/.test(pair)))
    throw new UserError(
      'kit-rt writes the toolchain file, so drop that --define. --cc chooses the compiler.',
    );
  if (build.includes(';'))
    throw new UserError(
      `CMake cannot build in ${build}, which has a ";" in it. Choose another --cache-dir.`,
    );
  const configure = [
    cmake,
    '-S',
    project.folder,
    '-B',
    build,
    '-G',
    'Ninja',
    `-DCMAKE_TOOLCHAIN_FILE=${toolchainFile}`,
    // With no type, many projects choose Release and its NDEBUG; with Debug, some add sanitizers.
    '-DCMAKE_BUILD_TYPE=None',
    ...project.defines.map((pair) => `-D${pair}`),
  ];
  const listTests = async (steps: Steps): Promise<string | FailedStep> => {
    if (!isFile(`${build}/CTestTestfile.cmake`)) return '{"tests":[]}';
    refuseCustomCommands(build);
    const answer = await steps.ask([ctest, '--show-only=json-v1'], build);
    // CTest prints its complaints, and the messages of the project's scripts, before the JSON.
    return typeof answer === 'string' ? answer.slice(answer.lastIndexOf('\n{') + 1) : answer;
  };
  return {
    tool: cmake,
    files: {
      [toolchainFile]:
        cmakeToolchainFile(tools, { searchRoots: searchRootsOf(context) }) + NO_TYPE_FLAGS,
    },
    env: { CMAKE_TOOLCHAIN_FILE: toolchainFile, CTEST_INTERACTIVE_DEBUG_MODE: '1' },
    configure,
    unusedDefines: (output) =>
      (
        /variables were not used by the project:\n\n((?: {4}.*\n)+)/
          .exec(output)?.[1]
          ?.match(/\S+/g) ?? []
      ).filter((name) => project.defines.some((pair) => pair.split(/[:=]/, 1)[0] === name)),
    listTests,
    targetsOfTests: (steps, targets) =>
      programsThatTestsName(targets.filter(isProgram), () => listTests(steps)),
    likelyTestOptions: () =>
      Array.from(readText(`${build}/CMakeCache.txt`).matchAll(/^(\w[\w.-]*):BOOL=(.*)$/gm)).flatMap(
        ([, name = '', value = '']) => {
          const wanted = !NAMES_OPPOSITE.test(name);
          const isOn = /^(?:on|yes|true|y|[1-9]\d*)$/i.test(value);
          return NAMES_TESTS.test(name) && !name.startsWith('CMAKE_') && isOn !== wanted
            ? `${name}=${wanted ? 'ON' : 'OFF'}`
            : [];
        },
      ),
  };
}

/** The project may find libraries in its own folders, and in those that the user has named. */
function searchRootsOf({ project: { folder, defines }, tree, sysroot }: SystemContext): string[] {
  const repository = repositoryOf(folder);
  const named = defines
    .flatMap((pair) => pair.slice(pair.indexOf('=') + 1).split(';'))
    .filter((one) => path.isAbsolute(one) && isFolder(one));
  const isSystems = (one: string): boolean => /^\/(?:usr(?:\/local)?)?\/?$/.test(one);
  return unique(
    [sysroot ?? [], tree, folder, repository ?? path.dirname(folder), named].flat(),
  ).filter((one) => !isSystems(one));
}

/**
 * Finds the programs that the tests name, for projects that build them only for `make check`. CTest
 * shows a command only once its program exists, so empty files stand in for those that do not.
 */
async function programsThatTestsName(
  programs: NinjaTarget[],
  listTests: () => Promise<string | FailedStep>,
): Promise<string[]> {
  const unbuilt = programs.filter(({ file }) => !existsSync(file));
  if (unbuilt.length === 0) return [];
  try {
    for (const { file } of unbuilt) {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, '', { mode: 0o755 });
    }
    const listing = await listTests();
    // Listing fails if it has to run one of the programs.
    if (typeof listing !== 'string') return unbuilt.map(({ name }) => name);
    const { tests } = JSON.parse(listing) as {
      tests: { command?: string[]; properties?: unknown }[];
    };
    const text = JSON.stringify(tests.map(({ command, properties }) => [command, properties]));
    const isNamed = ({ file }: NinjaTarget): boolean =>
      new RegExp(
        `/${escapePattern(JSON.stringify(path.basename(file)).slice(1, -1))}(?![\\w./-])`,
      ).test(text);
    return unbuilt.filter(isNamed).map(({ name }) => name);
  } finally {
    for (const { file } of unbuilt) rmSync(file, { force: true });
  }
}

function refuseCustomCommands(build: string): void {
  for (const file of ['CTestCustom.cmake', 'CTestCustom.ctest']
    .map((name) => `${build}/${name}`)
    .filter(isFile)) {
    const name =
      /^\s*(?:set\s*\(|list\s*\(\s*APPEND)\s*(CTEST_CUSTOM_(?:PRE|POST)_TEST)\s+[^\s)]/im.exec(
        readText(file),
      )?.[1];
    if (name)
      throw new UserError(
        `the project sets ${name}, which kit-rt does not support. Make that command a test with FIXTURES_SETUP or FIXTURES_CLEANUP.`,
      );
  }
}
