import { realpathSync } from 'node:fs';
import path from 'node:path';
import { existingFile, existingFolder } from '../host/files/existing.ts';
import { isFile } from '../host/files/files.ts';
import { nearestFolder } from '../host/files/paths.ts';
import { withErrorPrefix } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Options } from './options.ts';
import { ownTuples } from './own-tuples.ts';
import type { Config } from './schema.ts';
import type { Settings } from './settings.ts';
import { bundledTuples } from './tuples.ts';

export const CONFIG_NAME = 'kit-rt.json';

export interface Project {
  cwd: string;
  root: string;
  configFile: string | undefined;
  /** The name of the config file in error messages. */
  shownName: string;
  config: Config;
  /** The keys of `config` that came from the API's options, and not from the file. */
  keysFromOptions: string[];
  tuples: Tuple[];
}

/** These have no flag, so an option of the API stands in for the config's key. */
const TEST_KEYS = [
  'programs',
  'overrides',
  'data',
  'dataRoot',
  'expected',
  'skipExit',
  'env',
] as const;
export const OPTIONS_NAME = 'options';

/** Finds and reads the config, if there is one. */
export async function openProject(options: Options): Promise<Project> {
  const project = await readProject(options);
  const keysFromOptions = TEST_KEYS.filter((key) => options[key] !== undefined);
  if (keysFromOptions.length === 0) return { ...project, keysFromOptions };
  const { checkConfig } = await import('./file.ts');
  const given = Object.fromEntries(keysFromOptions.map((key) => [key, options[key]]));
  const config = { ...project.config, ...checkConfig(given, OPTIONS_NAME) };
  return { ...project, config, keysFromOptions };
}

async function readProject(options: Options): Promise<Omit<Project, 'keysFromOptions'>> {
  const cwd = realpathSync(existingFolder(process.cwd(), options.cwd ?? '.'));
  const named = options.config;
  const configFile =
    named === undefined
      ? findConfig(cwd)
      : withErrorPrefix('--config', () => existingFile(cwd, named));
  const bundled = bundledTuples();
  if (configFile === undefined) {
    return { cwd, root: cwd, configFile, shownName: CONFIG_NAME, config: {}, tuples: bundled };
  }
  const root = realpathSync(path.dirname(configFile));
  const shownName = path.relative(cwd, configFile);
  const { readConfig } = await import('./file.ts');
  const config = readConfig(configFile, shownName);
  const own = ownTuples(config.toolchains ?? {}, { bundled, root, shownName });
  return { cwd, root, configFile, shownName, config, tuples: [...bundled, ...own] };
}

/** Reads what the config says of the reports, even if the options or the config have an error. */
export async function likelyReportSettings(
  options: Options,
): Promise<Pick<Settings, 'root' | 'out' | 'junitLocations'>> {
  const cwd = path.resolve(options.cwd ?? '.');
  const file = options.config === undefined ? findConfig(cwd) : path.resolve(cwd, options.config);
  const hasConfig = file !== undefined && isFile(file);
  const root = hasConfig ? path.dirname(file) : cwd;
  const config = hasConfig ? (await import('./file.ts')).reportKeysDespiteErrors(file) : {};
  return {
    root,
    out: path.resolve(root, config.out ?? 'results'),
    junitLocations: options.junitLocations ?? config.junitLocations ?? false,
  };
}

/** Makes a best guess at the results folder, even if the options or the config have an error. */
export async function likelyOutFolder(options: Options): Promise<string> {
  if (options.out !== undefined) return path.resolve(options.cwd ?? '.', options.out);
  return (await likelyReportSettings(options)).out;
}

function findConfig(cwd: string): string | undefined {
  const root = nearestFolder(cwd, (folder) => isFile(path.join(folder, CONFIG_NAME)));
  return root && path.join(root, CONFIG_NAME);
}
