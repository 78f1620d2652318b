import { parse, printParseErrorCode, visit, type ParseError } from 'jsonc-parser';
import { isUtf8 } from 'node:buffer';
import * as v from 'valibot';
import { readBytes, readText } from '../host/files/files.ts';
import { UserError } from '../model/errors.ts';
import { configSchema, type Config } from './schema.ts';
import { validate } from './validate.ts';

/** Reads `kit-rt.json`, which may have comments and trailing commas. */
export function readConfig(file: string, shownName: string): Config {
  const text = readText(file);
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  // Bytes that are not UTF-8 are harmless in a comment, but would corrupt a value. A file in UTF-16
  // is recognized by its zero bytes.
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
  refuseRepeatedKeys(text, shownName);
  return validate(configSchema, json, shownName);
}

/** A parser keeps the last value of a repeated key, and drops the others in silence. */
function refuseRepeatedKeys(text: string, shownName: string): void {
  const lines = new Map<string, number>();
  visit(text, {
    onObjectProperty(key, _offset, _length, lineIndex, _column, pathOf) {
      const keys = [...pathOf(), key];
      const first = lines.get(JSON.stringify(keys));
      if (first !== undefined)
        throw new UserError(
          `${shownName}:${lineIndex + 1}: "${keys.join('.')}" is already set on line ${first}. Keep one, or join their values.`,
        );
      lines.set(JSON.stringify(keys), lineIndex + 1);
    },
  });
}

const reportKeys = v.fallback(
  v.object({
    out: v.fallback(v.optional(v.string()), undefined),
    coverageMin: v.fallback(v.optional(v.number()), undefined),
    junitLocations: v.fallback(v.optional(v.boolean()), undefined),
  }),
  {},
);

/** Reads just the keys that concern the reports, even if the rest of the file is invalid. */
export const reportKeysDespiteErrors = (file: string): v.InferOutput<typeof reportKeys> =>
  v.parse(reportKeys, parse(readText(file)));
