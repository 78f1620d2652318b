import * as v from 'valibot';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import { flagOf, OPTION_KEYS } from './options.ts';
import {
  boardSchema,
  bundledTupleSchema,
  type muslTupleSchema,
  overrideSchema,
  programSchema,
  regionSchema,
  toolchainSchema,
  type configSchema,
} from './schema.ts';

type FileSchema = typeof configSchema | typeof bundledTupleSchema | typeof muslTupleSchema;

/** Checks the content of a JSON file. The error names the file, each wrong key, and its fix. */
export function validate<T extends FileSchema>(
  schema: T,
  json: unknown,
  shownName: string,
): v.InferOutput<T> {
  if (Array.isArray(json)) throw new UserError(`${shownName}: must be an object, not a list.`);
  const checked = v.safeParse(schema, json);
  if (checked.success) return checked.output;
  const lines = checked.issues.map((issue) => `${shownName}: ${describeIssue(issue, schema)}`);
  throw new UserError(lines.join('\n'));
}

/** The keys that may stand where the last of these does. */
function keysAround(keys: string[], schema: FileSchema): string[] {
  const [top = '', parent = ''] = [keys[0], keys.at(-2)];
  const isInBoard = keys.slice(top === 'toolchains' ? 2 : 0, -1).includes('board');
  const inner = isInBoard
    ? parent === 'board'
      ? boardSchema
      : regionSchema
    : ({ toolchains: toolchainSchema, overrides: overrideSchema, programs: programSchema }[top] ??
      bundledTupleSchema.entries.fastLinkers);
  return Object.keys((keys.length > 1 ? inner : schema).entries);
}

function describeIssue(issue: v.BaseIssue<unknown>, schema: FileSchema): string {
  const keys = issue.path?.map((step) => String(step.key)) ?? [];
  const name = `"${keys.join('.')}"`;
  if (issue.expected === 'never') {
    const option = OPTION_KEYS.find((key) => key === keys.join('.'));
    const flag = option && flagOf(option);
    if (flag) return `unknown key ${name}. It concerns a single run, so give it as ${flag}.`;
    return `unknown key ${name}. ${didYouMean(keys.at(-1) ?? '', keysAround(keys, schema))}`;
  }
  if (issue.input === undefined) return `${name} is missing. Add it.`;
  const given = JSON.stringify(issue.input).slice(0, 80);
  return `${keys.length > 0 ? name : 'the file'} must be ${issue.message}, not ${given}.`;
}
