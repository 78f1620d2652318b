// Checks the options of an API call, which no parser of flags has seen.
import { inspect } from 'node:util';
import * as v from 'valibot';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import { OPTIONS_NAME } from './open-config.ts';
import { flagOf, OPTION_KEYS, specOf, type Options } from './options.ts';
import { configSchema, SCHEMAS_BY_TYPE } from './schema.ts';
import { validate } from './validate.ts';

const CONFIG_ONLY = ['$schema', 'toolchains'];
const API_KEYS = [...OPTION_KEYS, 'cwd', 'signal'];

function requireType(key: string, value: unknown, schema: v.GenericSchema, wanted: string): void {
  if (value !== undefined && !v.is(schema, value))
    throw new UserError(`${OPTIONS_NAME}: "${key}" is ${inspect(value)}. Give ${wanted}.`);
}

/** Checks the options that lead to the results folder. */
export function checkPathOptions(options: Options): void {
  requireType('options', options, v.object({}), 'an object');
  for (const key of ['cwd', 'config', 'out'] as const)
    requireType(key, options[key], v.string(), 'a string');
}

/** A misspelt option would be ignored, and the run could pass without what it was meant to test. */
export function checkOptions(options: Options & { signal?: unknown }): void {
  requireType('signal', options.signal, v.instance(AbortSignal), 'an AbortSignal');
  const lines = Object.keys(options)
    .filter((key) => !API_KEYS.includes(key))
    .map((key) => {
      const fix = CONFIG_ONLY.includes(key)
        ? 'Only kit-rt.json takes it.'
        : didYouMean(key, API_KEYS);
      return `${OPTIONS_NAME}: unknown key "${key}". ${fix}`;
    });
  if (lines.length > 0) throw new UserError(lines.join('\n'));

  const unflagged = OPTION_KEYS.filter((key) => !flagOf(key) && options[key] !== undefined);
  validate(
    configSchema,
    Object.fromEntries(unflagged.map((key) => [key, options[key]])),
    OPTIONS_NAME,
  );
  for (const key of OPTION_KEYS.filter(flagOf)) {
    const { type } = specOf(key);
    // As on the command line, a number may be given as text.
    const schema = SCHEMAS_BY_TYPE[type === 'count' ? 'amount' : type];
    requireType(
      key,
      options[key],
      schema,
      type === 'switch' ? 'a boolean' : String(schema.message),
    );
  }
}
