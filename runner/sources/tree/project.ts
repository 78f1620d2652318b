import { flagOf, type OptionKey } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import { UserError } from '../../model/errors.ts';
import { buildFileIn } from '../find-project.ts';
import { commonDirectivesIn } from '../rules/config-rules.ts';
import { variantsOf } from '../rules/variants.ts';
import type { BuildSystem } from './system.ts';

/** Emulation makes some tests ten times slower, so a default that suits cases is far too short. */
const GENEROUS_MS = 10 * 60_000;

/** A project, and the settings that only a project has. */
export interface Project {
  system: BuildSystem;
  /** The real path of the folder with the project's build file. */
  folder: string;
  /** The path of that file. */
  file: string;
  /** Each is `NAME=VALUE`. */
  defines: string[];
  preset: string | undefined;
  configureArgs: string[];
  /** The targets and the shell commands that are the tests of a Makefile. */
  makeTargets: string[];
  makeCommands: string[];
  /** The time limit of a test that has none of its own. */
  testTimeoutMs: number;
  /** How long a step of the build may print nothing before it counts as hung. */
  silenceMs: number;
  /** How many commands a build runs at once. */
  buildJobs: number;
  /** The share of those for one variant's Make, which cannot lend its jobs to another. */
  makeJobs: number;
  /** The user has chosen the number of jobs. */
  areJobsGiven: boolean;
  /** How many tests run at once. */
  testJobs: number;
}

export function projectIn(folder: string, system: BuildSystem, settings: Settings): Project {
  const { defines, preset, timeoutMs, buildTimeoutMs, jobs, writings } = settings;
  if (writings('peerCc').some(({ isInConfig }) => !isInConfig))
    throw new UserError(
      `--peer-cc cannot go with ${flagOf(system.option)}, as the project's own build runs the compiler. Drop one of them.`,
    );
  const isGiven = (key: OptionKey): boolean => writings(key).length > 0;
  return {
    system,
    folder,
    file: buildFileIn(folder, system) ?? folder,
    configureArgs: system.option === 'autotools' ? settings.configureArgs : [],
    makeTargets: settings.makeTargets,
    makeCommands: settings.makeCommands,
    defines,
    preset: system.readPreset && preset,
    testTimeoutMs: isGiven('timeout') ? timeoutMs : GENEROUS_MS,
    silenceMs: isGiven('buildTimeout') ? buildTimeoutMs : GENEROUS_MS,
    // A command often waits for the tracer, so it takes more commands than cores to keep those busy.
    buildJobs: isGiven('jobs') ? jobs : jobs + 2,
    makeJobs: settings.plain ? 1 : Math.ceil(jobs / variantsOf(settings).length),
    areJobsGiven: isGiven('jobs'),
    testJobs: isGiven('jobs') ? jobs : system.usualTestJobs(jobs),
  };
}

const CASE_DIRECTIVES =
  'cflags ldflags sources hosted link build-error data data-root expected'.split(' ');

export function refuseCaseSettings(settings: Settings): void {
  const { sources, update, overrides, writings } = settings;
  const why = 'is for cases, and a project builds its own tests';
  if (sources.length > 0) throw new UserError(`"sources" ${why}. Drop it.`);
  if (update)
    throw new UserError(
      "--update is for cases: a project's tests have no files of expected output. Drop it.",
    );
  const directives = [commonDirectivesIn(settings), ...overrides.map((one) => one.directives)];
  const refused =
    writings('link')[0] ?? directives.flat().find(({ name }) => CASE_DIRECTIVES.includes(name));
  if (refused)
    throw new UserError(
      `${refused.origin} ${why}. Use "define", or "cflags" for the whole project.`,
    );
}
