import { isUtf8 } from 'node:buffer';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { readBytes, readText } from '../host/files/files.ts';
import { UserError } from '../model/errors.ts';
import { didYouMean } from '../model/text/suggest.ts';
import { configSchema, toolchainSchema, type Config } from './schema.ts';

/** Reads `kit-rt.json`, which may have comments and trailing commas. */
export function readConfig(file: string, shownName: string): Config {
  const text = readText(file);
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  // Other bytes do no harm in a comment, but a value would lose them. UTF-16 has a zero in each letter.
  const isGarbled = errors.length > 0 || JSON.stringify(json).includes('\ufffd');
  if (isGarbled && (text.includes('\0') || !isUtf8(readBytes(file))))
    throw new UserError(`${shownName} is in another encoding. It must be UTF-8: save it again.`);
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const what = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new UserError(`${shownName}:${line}: not valid JSON: ${what}. Mend that line.`);
  }
  if (Array.isArray(json)) throw new UserError(`${shownName}: must be an object, not a list.`);
  const checked = v.safeParse(configSchema, json);
  if (checked.success) return checked.output;
  throw new UserError(
    checked.issues.map((issue) => `${shownName}: ${describeIssue(issue)}`).join('\n'),
  );
}

export function outDespiteErrors(file: string): string | undefined {
  const json: unknown = parse(readText(file));
  return v.is(v.object({ out: v.string() }), json) ? json.out : undefined;
}

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const keys = issue.path?.map((step) => String(step.key)) ?? [];
  const name = `"${keys.join('.')}"`;
  if (issue.expected === 'never') {
    const known = Object.keys((keys.length > 1 ? toolchainSchema : configSchema).entries);
    return `unknown key ${name}. ${didYouMean(keys.at(-1) ?? '', known)}`;
  }
  if (issue.input === undefined) return `${name} is missing. Add it.`;
  const given = JSON.stringify(issue.input).slice(0, 80);
  return `${keys.length > 0 ? name : 'the file'} must be ${issue.message}, not ${given}.`;
}
