import { rmSync, writeFileSync } from 'node:fs';
import { isFile, readText, statOf } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { which } from '../../host/process/which.ts';
import { mesonCrossFile } from '../../toolchain/cross/cross-files.ts';
import {
  NAMES_OPPOSITE,
  NAMES_TESTS,
  requireBuildTool,
  type SystemContext,
  type SystemDriver,
} from './system.ts';

interface MesonOption {
  name: string;
  section: string;
  value: unknown;
}

const TEST_TARGET = 'meson-test-prereq';

export function mesonDriver({ project, tools, build, toolsFolder }: SystemContext): SystemDriver {
  const meson = requireBuildTool('meson', project);
  const crossFile = `${toolsFolder}/cross.ini`;
  const listing = `${build}/meson-info/kit-rt-tests.json`;
  const choosesType = project.defines.some((pair) =>
    /^(?:buildtype|debug|optimization)=/.test(pair),
  );
  return {
    tool: meson,
    files: { [crossFile]: mesonCrossFile(tools, {}) },
    // A project's generators are built for the host, and kit-rt does not otherwise need a `cc`.
    env:
      which('cc') || tools.compiler.family !== 'clang' ? {} : { CC_FOR_BUILD: tools.compiler.path },
    configure: [
      meson,
      'setup',
      `--cross-file=${crossFile}`,
      '--backend=ninja',
      '-Db_ndebug=false',
      ...(choosesType ? [] : ['--buildtype=plain']),
      ...project.defines.map((pair) => `-D${pair}`),
      build,
      project.folder,
    ],
    // Meson refuses an unknown option by itself.
    unusedDefines: () => [],
    // Starting Meson takes longer than many a project's tests, so its answer is kept in the tree.
    async listTests(steps) {
      const configuredAt =
        statOf(`${build}/meson-private/meson_test_setup.dat`)?.mtimeMs ?? Infinity;
      if (isFile(listing) && (statOf(listing)?.mtimeMs ?? 0) > configuredAt)
        return readText(listing);
      rmSync(listing, { force: true });
      const answer = await steps.ask(
        [meson, 'runpython', packagePath('runner/build/tree/meson-tests.py')],
        build,
      );
      if (typeof answer === 'string') writeFileSync(listing, answer);
      return answer;
    },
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
