import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import { OPTIONS_NAME } from './project.ts';
import { configSchema } from './schema.ts';

const CONFIG_ONLY = ['$schema', 'toolchains'];
const API_ONLY = ['cwd', 'config', 'bundled', 'shard', 'changed', 'update', 'strace', 'signal'];

const KEYS = [
  ...Object.keys(configSchema.entries).filter((key) => !CONFIG_ONLY.includes(key)),
  ...API_ONLY,
];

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
