import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/open-config.ts';
import type { Options } from '../../config/options.ts';
import { listOf, pairsOf } from '../../config/values.ts';
import { existingFolder } from '../../host/files/existing.ts';
import { isFile } from '../../host/files/files.ts';
import { BUILD_SYSTEMS, type BuildSystem, type ProjectSettings } from '../../model/build-system.ts';
import { UserError, withErrorPrefix } from '../../model/errors.ts';

const SYSTEMS = Object.keys(BUILD_SYSTEMS) as BuildSystem[];

/** Emulation makes some tests ten times slower, so a default that suits cases is far too short. */
const GENEROUS_MS = 10 * 60_000;

/** The build system whose file is in this folder, if any. */
export const buildSystemIn = (folder: string): BuildSystem | undefined =>
  SYSTEMS.find((system) => isFile(path.join(folder, BUILD_SYSTEMS[system].file)));

/** The values that the user gave, which are undefined where a default would apply. */
interface GivenLimits {
  jobs: number | undefined;
  timeoutMs: number | undefined;
  buildTimeoutMs: number | undefined;
}

/** Resolves `--cmake`, `--meson` and `--define`. Returns undefined for a run of case files. */
export function projectSettingsOf(
  options: Options,
  project: Project,
  given: GivenLimits,
  cores: number,
): ProjectSettings | undefined {
  const chosen = chooseProject(options, project);
  if (!chosen) {
    if (options.define === undefined) return undefined;
    throw new UserError('--define sets an option of a project. Add --cmake DIR or --meson DIR.');
  }
  if (options.peerCc !== undefined)
    throw new UserError(
      `--peer-cc cannot go with --${chosen.system}, as the project's own build runs the compiler. Drop one of them.`,
    );
  // A CMake project's tests often share files, and may count on CTest running them one at a time.
  const usualJobs =
    chosen.system === 'meson'
      ? cores
      : Math.max(1, Number(process.env['CTEST_PARALLEL_LEVEL']) || 1);
  return {
    ...chosen,
    defines: [
      ...withErrorPrefix(`${project.shownName}: "define"`, () => definesOf(project.config.define)),
      ...withErrorPrefix('--define', () => definesOf(options.define)),
    ],
    testTimeoutMs: given.timeoutMs ?? GENEROUS_MS,
    silenceMs: given.buildTimeoutMs ?? GENEROUS_MS,
    // A command often waits for the tracer, so it takes more commands than cores to keep those busy.
    buildJobs: given.jobs ?? cores + 2,
    testJobs: given.jobs ?? usualJobs,
  };
}

function chooseProject(
  options: Options,
  { cwd, root, config, shownName }: Project,
): Pick<ProjectSettings, 'system' | 'folder'> | undefined {
  const namesCases = options.bundled || listOf(options.cases).length > 0;
  const isFromFlags = SYSTEMS.some((system) => options[system] !== undefined);
  if (namesCases && !isFromFlags) return undefined;
  const source: Options = isFromFlags ? options : config;
  const placeOf = (key: string): string => (isFromFlags ? `--${key}` : `${shownName}: "${key}"`);
  const [system, other] = SYSTEMS.filter((one) => source[one] !== undefined);
  if (!system) return undefined;
  if (other)
    throw new UserError(`${placeOf(system)} cannot go with ${placeOf(other)}. Keep one of them.`);
  if (namesCases || (!isFromFlags && (config.cases ?? config.programs) !== undefined)) {
    throw new UserError(
      `${placeOf(system)} runs the project's own tests, and cannot go with cases. Drop one of them; --filter chooses among the project's tests.`,
    );
  }
  const base = isFromFlags ? cwd : root;
  const folder = withErrorPrefix(placeOf(system), () =>
    projectFolder(system, base, source[system] ?? '.'),
  );
  return { system, folder };
}

function projectFolder(system: BuildSystem, base: string, name: string): string {
  const { file } = BUILD_SYSTEMS[system];
  const named = path.basename(name) === file ? path.dirname(name) : name;
  const folder = realpathSync(existingFolder(base, named));
  if (isFile(path.join(folder, file))) return folder;
  const other = buildSystemIn(folder);
  const fix = other ? `Use --${other}.` : `Name the source folder that has one.`;
  throw new UserError(`there is no ${file} in ${folder}. ${fix}`);
}

function definesOf(value: Options['define']): string[] {
  const pairs = pairsOf(value);
  const wrong = pairs.find((pair) => !/^[^-=\s][^=]*=/.test(pair));
  if (wrong === undefined) return pairs;
  throw new UserError(`"${wrong}" is not an option with a value. Write it like BUILD_TESTS=ON.`);
}
