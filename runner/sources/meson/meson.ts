import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { namesIn, readText } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { which } from '../../host/process/which.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import { mesonBinaries, mesonCrossFile } from '../../toolchain/cross/cross-files.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';
import {
  ninjaDriver,
  toolsWithNinja,
  type Configured,
  type NinjaGenerator,
} from '../tree/ninja-driver.ts';
import { findTestsSwitch } from '../find-project.ts';
import type { Steps } from '../tree/steps.ts';
import {
  NAMES_OPPOSITE,
  NAMES_TESTS,
  requireBuildTool,
  searchRootsOf,
  type BuildSystem,
  type SystemContext,
} from '../tree/system.ts';
import { readMesonTests } from './meson-list.ts';
import { missingForMeson, notFoundByMeson } from './not-found.ts';

interface MesonOption {
  name: string;
  section: string;
  value: unknown;
}

const TEST_TARGET = 'meson-test-prereq';

/** The compilers for `native: true`. On the PATH, Meson would find the tuple's. */
function nativeFileText(compiler: Compiler): string {
  const clang = compiler.family === 'clang' ? compiler.path : undefined;
  const choose = (variable: string, name: string, ...flags: string[]): string[] | undefined => {
    const usual = which(name);
    if (process.env[variable]) return undefined;
    return usual ? [usual] : clang ? [clang, ...flags] : undefined;
  };
  const c = choose('CC_FOR_BUILD', 'cc');
  const cpp = choose('CXX_FOR_BUILD', 'c++', '--driver-mode=g++');
  return ['[binaries]', ...mesonBinaries({ c, cpp }), ''].join('\n');
}

/** A wrap file has its subproject downloaded beside it, under its own name and perhaps a version. */
function isFetched(file: string): boolean {
  const [, subprojects, name = ''] = /^(.*?\/subprojects)\/([^/]+)\//.exec(file) ?? [];
  const wraps = subprojects ? namesIn(subprojects).filter((one) => one.endsWith('.wrap')) : [];
  const start = `${name}-`.toLowerCase();
  return wraps.some((wrap) => start.startsWith(`${path.basename(wrap, '.wrap')}-`.toLowerCase()));
}

export const MESON: BuildSystem = {
  option: 'meson',
  title: 'Meson',
  files: ['meson.build'],
  tools: toolsWithNinja('meson'),
  isFetched,
  subfolders: ['meson', 'build/meson'],
  namesTests: { file: /^meson\.build$/, texts: [/^[^#\n]*\btest\s*\(/m] },
  testsSwitchIn(folder) {
    const find = (off: string): string | undefined =>
      findTestsSwitch(
        folder,
        ['meson.options', 'meson_options.txt'],
        new RegExp(`^option\\(\\s*'([\\w-]+)'[^)]*value\\s*:\\s*${off}`, 'gm'),
      );
    const [toggle, feature] = [find('false'), find("'disabled'")];
    if (toggle) return { define: { [toggle]: true } };
    return feature ? { define: { [feature]: 'enabled' } } : undefined;
  },
  usualTestJobs: (cores) => cores,
  missingLibrary: {
    says: /^Dependency "[^"]+" not found/,
    flag: '--define pkg_config_path=/its/lib/pkgconfig',
  },
  drive: (context) => ninjaDriver(context, mesonGenerator(context)),
  readTests: readMesonTests,
};

function mesonGenerator(context: SystemContext): NinjaGenerator {
  const { project, scripts, root, build, toolsFolder } = context;
  const meson = requireBuildTool('meson', project);
  const [crossFile, nativeFile] = [`${toolsFolder}/cross.ini`, `${toolsFolder}/native.ini`];
  const listing = `${build}/meson-info/kit-rt-tests.json`;
  const choosesType = project.defines.some((pair) =>
    /^(?:buildtype|debug|optimization)=/.test(pair),
  );
  const setup = [
    'setup',
    `--cross-file=${crossFile}`,
    `--native-file=${nativeFile}`,
    '--backend=ninja',
    '-Db_ndebug=false',
    ...(choosesType ? [] : ['--buildtype=plain']),
    ...project.defines.map((pair) => `-D${pair}`),
    build,
    project.folder,
  ];
  const script = (name: string): string[] => [
    meson,
    'runpython',
    packagePath(`runner/sources/meson/${name}`),
  ];
  const configureCommand = [...script('meson-setup.py'), ...setup];

  async function runSetup(steps: Steps): Promise<Configured> {
    const first = await steps.run('configuring', configureCommand, root);
    const asked = Array.from(
      first.output.matchAll(/is_cross_build\(\) is false at (.*)/g),
      ([, place = '']) => path.relative(root, path.resolve(project.folder, place)),
    );
    // Only in a build that is truly native can one library serve both machines.
    if (!first.failed || asked.length === 0 || !first.output.includes('Tried to mix'))
      return { failed: first.failed, uses: [first.uses], warnings: [] };
    removeTree(build);
    const { failed, uses } = await steps.run('configuring', [meson, ...setup], root);
    const warning = `the project does not configure unless meson.is_cross_build() is true, so it may leave tests out at ${unique(asked).join(', ')}`;
    return { failed, uses: [first.uses, uses], warnings: [warning] };
  }

  return {
    files: {
      [crossFile]: mesonCrossFile(scripts.tools, { searchRoots: searchRootsOf(context) }),
      [nativeFile]: nativeFileText(scripts.tools.compiler),
    },
    env: {},
    configureCommand,
    // Starting Meson takes longer than many a project's tests, so its list is kept in the tree.
    async configure(steps) {
      const configured = await runSetup(steps);
      const { failed } = configured;
      if (failed)
        return {
          ...configured,
          failed: { ...failed, missing: missingForMeson(failed.output, build) },
        };
      const answer = await steps.ask(script('meson-tests.py'), build);
      if (typeof answer !== 'string') return { ...configured, failed: answer };
      writeFileSync(listing, answer);
      return configured;
    },
    notFound: () => notFoundByMeson(build),
    listTests: () => Promise.resolve(readText(listing)),
    targetsOfTests: (_, targets) =>
      Promise.resolve(targets.some(({ name }) => name === TEST_TARGET) ? [TEST_TARGET] : []),
    likelyTestOptions: () =>
      (
        JSON.parse(readText(`${build}/meson-info/intro-buildoptions.json`)) as MesonOption[]
      ).flatMap(({ name, section, value }) => {
        if (section !== 'user' || !NAMES_TESTS.test(name)) return [];
        if (value === 'disabled' || value === 'auto') return `${name}=enabled`;
        return value === NAMES_OPPOSITE.test(name) ? `${name}=${!value}` : [];
      }),
  };
}
