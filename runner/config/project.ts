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
import { bundledTuples } from './tuples.ts';

export const CONFIG_NAME = 'kit-rt.json';

export interface Project {
  cwd: string;
  root: string;
  configFile: string | undefined;
  /** The name of the config file in error messages. */
  shownName: string;
  config: Config;
  tuples: Tuple[];
}

/** Finds and reads the config, if there is one. */
export async function openProject(options: Options): Promise<Project> {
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

/** Makes a best guess at the results folder, even if the options or the config have an error. */
export async function likelyOutFolder(options: Options): Promise<string> {
  const cwd = path.resolve(options.cwd ?? '.');
  if (options.out !== undefined) return path.resolve(cwd, options.out);
  const configFile =
    options.config === undefined ? findConfig(cwd) : path.resolve(cwd, options.config);
  if (configFile === undefined || !isFile(configFile)) return path.join(cwd, 'results');
  const { outDespiteErrors } = await import('./file.ts');
  return path.resolve(path.dirname(configFile), outDespiteErrors(configFile) ?? 'results');
}

function findConfig(cwd: string): string | undefined {
  const root = nearestFolder(cwd, (folder) => isFile(path.join(folder, CONFIG_NAME)));
  return root && path.join(root, CONFIG_NAME);
}
