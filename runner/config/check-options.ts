import { inspect } from 'node:util';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import { OPTIONS_NAME } from './open-config.ts';
import { configSchema } from './schema.ts';

const CONFIG_ONLY = ['$schema', 'toolchains'];
const API_ONLY = ['cwd', 'config', 'bundled', 'shard', 'changed', 'update', 'strace', 'signal'];

const KEYS = [
  ...Object.keys(configSchema.entries).filter((key) => !CONFIG_ONLY.includes(key)),
  ...API_ONLY,
];

const SWITCHES = [
  'bundled',
  'hosted',
  'updateKnown',
  'junitLocations',
  'cache',
  'plain',
  'changed',
  'failFast',
  'update',
  'agree',
  'strace',
  'rerunForStacks',
];

function requireType(options: object, keys: string[], type: string): void {
  for (const [key, value] of Object.entries(options))
    if (keys.includes(key) && value !== undefined && typeof value !== type)
      throw new UserError(`${OPTIONS_NAME}: "${key}" is ${inspect(value)}. Give a ${type}.`);
}

/** Checks the options that lead to the results folder. */
export const refuseWrongPaths = (options: object): void =>
  requireType(options, ['cwd', 'config', 'out'], 'string');

/** Checks the types that nothing else does. A switch would take the text "false" for true. */
export function refuseWrongTypes(options: object): void {
  requireType(options, SWITCHES, 'boolean');
  requireType(options, ['shard'], 'string');
}

/** A misspelt option would be ignored, and the run could pass without what it was meant to test. */
export function refuseUnknownOptions(options: object): void {
  const lines = Object.keys(options)
    .filter((key) => !KEYS.includes(key))
    .map((key) => {
      const fix = CONFIG_ONLY.includes(key) ? 'Only kit-rt.json takes it.' : didYouMean(key, KEYS);
      return `${OPTIONS_NAME}: unknown key "${key}". ${fix}`;
    });
  if (lines.length > 0) throw new UserError(lines.join('\n'));
}
