import path from 'node:path';
import { isFile, readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { escapePattern } from '../../model/text/words.ts';
import type { Tuple } from '../../model/tuple.ts';
import { cmakeString, cmakeToolchainFile } from '../../toolchain/cross/cross-files.ts';
import { findTestsSwitch } from '../find-project.ts';
import { ninjaDriver, toolsWithNinja, type NinjaGenerator } from '../tree/ninja-driver.ts';
import { isProgram, type NinjaTarget } from '../tree/ninja.ts';
import type { FailedStep, Steps } from '../tree/steps.ts';
import {
  NAMES_OPPOSITE,
  NAMES_TESTS,
  requireBuildTool,
  searchRootsOf,
  type BuildSystem,
  type SystemContext,
} from '../tree/system.ts';
import { readCTestTests } from './ctest-list.ts';
import { missingForCMake, notFoundByCMake, WRITES_NOT_FOUND } from './not-found.ts';
import { readCMakePreset } from './preset.ts';

// CMake's own flags for these build types hold -DNDEBUG, and some projects force a type.
const NO_TYPE_FLAGS = ['C', 'CXX', 'ASM']
  .flatMap((language) =>
    ['RELEASE', 'RELWITHDEBINFO', 'MINSIZEREL'].map((type) => `${language}_FLAGS_${type}`),
  )
  .map((name) => `set(CMAKE_${name} "" CACHE STRING "")\n`)
  .join('');

const OPTION_THAT_IS_OFF = /^\s*option\s*\(\s*(\w+)\s+"[^"]*"\s*(?:OFF|FALSE|NO|0)?\s*\)/gim;

/** A board has no shared libraries, and nothing that is built for it can run during the build. */
const NO_SYSTEM = `set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_CROSSCOMPILING TRUE CACHE BOOL "" FORCE)
unset(CMAKE_CROSSCOMPILING_EMULATOR)
`;

export const CMAKE: BuildSystem = {
  option: 'cmake',
  title: 'CMake',
  files: ['CMakeLists.txt'],
  tools: toolsWithNinja('cmake'),
  subfolders: ['cmake', 'build/cmake'],
  namesTests: {
    file: /^CMakeLists\.txt$|\.cmake$/,
    texts: [
      /^[^#\n]*\b(?:add_test|\w+_discover_tests)\b/im,
      /^[^#\n]*\b(?:enable_testing|include\s*\(\s*CTest)\b/im,
    ],
  },
  testsSwitchIn(folder) {
    const name = findTestsSwitch(folder, ['CMakeLists.txt'], OPTION_THAT_IS_OFF);
    return name ? { define: { [name]: 'ON' } } : undefined;
  },
  // Its tests often share files, and may count on CTest running them one at a time.
  usualTestJobs: () => Math.max(1, Number(process.env['CTEST_PARALLEL_LEVEL']) || 1),
  missingLibrary: {
    says: /^Could NOT find |^By not providing |^Could not find a package configuration|required packages? w/,
    flag: '--define CMAKE_PREFIX_PATH=/its/folder',
  },
  readPreset: readCMakePreset,
  drive: (context) => ninjaDriver(context, cmakeGenerator(context)),
  readTests: readCTestTests,
};

function cmakeGenerator(context: SystemContext): NinjaGenerator {
  const { project, presetDefines, scripts, root, build, toolsFolder } = context;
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
  const configureCommand = [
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
    ...[...presetDefines, ...project.defines].map((pair) => `-D${pair}`),
  ];
  const listCommand = [ctest, '--show-only=json-v1'];
  const listTests = async (steps: Steps): Promise<string | FailedStep> => {
    const folder = findTestFolder(build);
    if (!folder) return '{"tests":[]}';
    refuseCustomCommands(folder);
    const answer = await steps.ask(listCommand, folder);
    // CTest prints its complaints, and the messages of the project's scripts, before the JSON.
    return typeof answer === 'string' ? answer.slice(answer.lastIndexOf('\n{') + 1) : answer;
  };
  return {
    files: {
      [toolchainFile]:
        cmakeToolchainFile(scripts.tools, { searchRoots: searchRootsOf(context) }) +
        NO_TYPE_FLAGS +
        WRITES_NOT_FOUND +
        (scripts.tools.tuple.board ? NO_SYSTEM : '') +
        moduleScanning(context) +
        hostInformation(scripts.tools.tuple),
    },
    env: { CMAKE_TOOLCHAIN_FILE: toolchainFile, CTEST_INTERACTIVE_DEBUG_MODE: '1' },
    configureCommand,
    async configure(steps) {
      const { failed, uses, output } = await steps.run('configuring', configureCommand, root);
      const unused = /variables were not used by the project:\n\n((?: {4}.*\n)+)/.exec(output)?.[1];
      const warnings = (unused?.match(/\S+/g) ?? [])
        .filter((name) => project.defines.some((pair) => pair.split(/[:=]/, 1)[0] === name))
        .map((name) => `the project has no use for --define ${name}. Check its spelling.`);
      const missing = failed && missingForCMake(output, uses, build);
      return { failed: failed && { ...failed, missing }, uses: [uses], warnings };
    },
    notFound: () => notFoundByCMake(build),
    listTests,
    targetsOfTests: (steps, targets) =>
      programsThatTestsName(steps, listCommand, build, targets.filter(isProgram)),
    likelyTestOptions: () => likelyTestOptionsIn(readText(`${build}/CMakeCache.txt`), project.file),
  };
}

function likelyTestOptionsIn(cache: string, topFile: string): string[] {
  const declared = Array.from(cache.matchAll(/^(\w[\w.-]*):BOOL=(.*)$/gm)).flatMap(
    ([, name = '', value = '']) => {
      const wanted = !NAMES_OPPOSITE.test(name);
      const isOn = /^(?:on|yes|true|y|[1-9]\d*)$/i.test(value);
      return NAMES_TESTS.test(name) && !name.startsWith('CMAKE_') && isOn !== wanted
        ? `${name}=${wanted ? 'ON' : 'OFF'}`
        : [];
    },
  );
  // A project may ask for CMake's usual switch without ever making it an option.
  const isUndeclared =
    /\bBUILD_TESTING\b/.test(readText(topFile)) && !/^BUILD_TESTING:/m.test(cache);
  return isUndeclared ? ['BUILD_TESTING=ON', ...declared] : declared;
}

/**
 * Finds the folder in which to run CTest. Some projects turn testing on only in their folder of
 * tests. No other subfolder will do, since a vendored library's tests would pass for the project's.
 */
function findTestFolder(build: string): string | undefined {
  const hasTests = (folder: string): boolean => isFile(`${folder}/CTestTestfile.cmake`);
  if (hasTests(build)) return build;
  const below = [`${build}/test`, `${build}/tests`].filter(hasTests);
  return below.length === 1 ? below[0] : undefined;
}

/**
 * CMake answers IS_64BIT from the size of its own pointers. A command that a macro replaces stays
 * callable with `_` before its name.
 */
const hostInformation = ({
  traits,
}: Tuple): string => `if(NOT COMMAND _cmake_host_system_information)
  macro(cmake_host_system_information _result _variable _query)
    _cmake_host_system_information(\${ARGV})
    set(_kit_rt_keys \${ARGN})
    list(FIND _kit_rt_keys IS_64BIT _kit_rt_at)
    if(NOT _kit_rt_at EQUAL -1)
      list(REMOVE_AT \${_variable} \${_kit_rt_at})
      list(INSERT \${_variable} \${_kit_rt_at} ${traits.includes('64bit') ? 1 : 0})
    endif()
  endmacro()
endif()
`;

/** Since 3.28, CMake looks for modules in every C++20 file, and fails if it has no tool for that. */
function moduleScanning({ scripts: { tools, scanDeps } }: SystemContext): string {
  if (scanDeps)
    return `set(CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS ${cmakeString(scanDeps)} CACHE FILEPATH "")\n`;
  return tools.compiler.family === 'clang'
    ? 'set(CMAKE_CXX_SCAN_FOR_MODULES OFF CACHE BOOL "")\n'
    : '';
}

/**
 * Finds the programs that the tests name, for projects that build them only for `make check`. CTest
 * hides the command of a test whose program is missing, so this goes by the files that it used.
 */
async function programsThatTestsName(
  steps: Steps,
  listCommand: string[],
  build: string,
  programs: NinjaTarget[],
): Promise<string[]> {
  const folder = findTestFolder(build);
  if (programs.length === 0 || !folder) return [];
  const [sought, scripts] = [new Set<string>(), new Set<string>()];
  (await steps.usesOf(listCommand, folder)).forEach((_, kind, { name }) => {
    const file = path.resolve(name);
    sought.add(file);
    if (kind === 'read' && isInside(build, file) && file.endsWith('.cmake')) scripts.add(file);
  });
  const text = [...scripts].filter(isFile).map(readText).join('\n').replace(/^#.*/gm, '');
  // Until its program is built, `gtest_discover_tests` has only a test with such a name.
  const names = new Set(
    Array.from(
      text.matchAll(/\/([\w.+-]+)(?![\w./+-])|([\w.+-]+)_NOT_BUILT/g),
      ([, one, other]) => one ?? other,
    ),
  );
  return programs
    .filter(({ file }) => sought.has(file) || names.has(path.basename(file)) || isNamedInFull(file))
    .map(({ name }) => name);

  function isNamedInFull(file: string): boolean {
    return new RegExp(`${escapePattern(file)}(?![\\w./+-])`).test(text);
  }
}

function refuseCustomCommands(folder: string): void {
  for (const file of ['CTestCustom.cmake', 'CTestCustom.ctest']
    .map((name) => `${folder}/${name}`)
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
