import { realpathSync } from 'node:fs';
import path from 'node:path';
import { existingFile, existingFolder } from '../host/files/existing.ts';
import { isFile } from '../host/files/files.ts';
import { nearestFolder } from '../host/files/paths.ts';
import { withErrorPrefix } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import { readConfig, reportKeysDespiteErrors } from './file.ts';
import { OPTIONS, type Options } from './options.ts';
import { withOwnTuples } from './own-tuples.ts';
import type { Config } from './schema.ts';
import type { Settings } from './settings.ts';
import { bundledTuples } from './tuples.ts';

export const CONFIG_NAME = 'kit-rt.json';

export interface OpenConfig {
  cwd: string;
  root: string;
  configFile: string | undefined;
  /** The name of the config file in error messages. */
  shownName: string;
  config: Config;
  tuples: Tuple[];
}

/** What messages call the options of an API call. */
export const OPTIONS_NAME = 'options';

/** Finds and reads the config, if there is one. */
export function openConfig(options: Options): OpenConfig {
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
  const config = readConfig(configFile, shownName);
  const tuples = withOwnTuples(config.toolchains ?? {}, { bundled, root, shownName });
  return { cwd, root, configFile, shownName, config, tuples };
}

/** Reads what the config says of the reports, even if the options or the config have an error. */
export function likelyReportSettings(
  options: Options,
): Pick<Settings, 'root' | 'out' | 'junitLocations' | 'coverageMin'> {
  const cwd = path.resolve(options.cwd ?? '.');
  const file = options.config === undefined ? findConfig(cwd) : path.resolve(cwd, options.config);
  const hasConfig = file !== undefined && isFile(file);
  const root = hasConfig ? path.dirname(file) : cwd;
  const config = hasConfig ? reportKeysDespiteErrors(file) : {};
  return {
    root,
    out: path.resolve(root, config.out ?? OPTIONS.out.default),
    junitLocations: options.junitLocations ?? config.junitLocations ?? false,
    coverageMin: config.coverageMin,
  };
}

/** Makes a best guess at the results folder, even if the options or the config have an error. */
export function likelyOutFolder(options: Options): string {
  if (options.out !== undefined) return path.resolve(options.cwd ?? '.', options.out);
  return likelyReportSettings(options).out;
}

function findConfig(cwd: string): string | undefined {
  const root = nearestFolder(cwd, (folder) => isFile(path.join(folder, CONFIG_NAME)));
  return root && path.join(root, CONFIG_NAME);
}
