import { asksForDynamic } from '../../config/values.ts';
import { existingFile, existingFolder, existingSources } from '../../host/files/existing.ts';
import { readBytes } from '../../host/files/files.ts';
import { rebaseFlags } from '../../host/files/paths.ts';
import { UserError } from '../../model/errors.ts';
import { parseProtocol } from '../../model/protocol.ts';
import { parseSignal } from '../../model/text/signals.ts';
import { parseDuration } from '../../model/text/units.ts';
import { parsePattern, splitWords } from '../../model/text/words.ts';
import type { ListData } from './data.ts';
import type { TestFields } from './found-test.ts';

export interface CaseLocation {
  /** The case's folder. Paths in its directives are relative to this. */
  folder: string;
  root: string;
  listData: ListData;
  /** Whether the case's file is valid UTF-8. */
  isUtf8?: () => boolean;
}

interface DirectiveKey {
  /** A sample value for the error about a missing one. Without it, the value is optional. */
  example?: string;
  parse(value: string, place: CaseLocation): TestFields;
}

const parseFlags = (value: string, { folder, root }: CaseLocation): string[] =>
  rebaseFlags(splitWords(value), folder, root);

/** A value that is one path needs no quotes round its spaces, but may have them. */
const unquoted = (value: string): string => value.replace(/^(["'])(.*)\1$/, '$2');

export const DIRECTIVE_KEYS = new Map<string, DirectiveKey>(
  Object.entries({
    skip: { parse: (reason) => ({ skip: reason || 'no reason given' }) },
    xfail: { parse: (reason) => ({ xfail: reason || 'no reason given' }) },
    timeout: { example: '30s', parse: (time) => ({ timeoutMs: parseDuration(time) }) },
    cflags: { example: '-DN=1', parse: (flags, place) => ({ cflags: parseFlags(flags, place) }) },
    ldflags: { example: '-lm', parse: (flags, place) => ({ ldflags: parseFlags(flags, place) }) },
    sources: {
      example: 'peer.c',
      parse: (files, { folder }) => ({
        sources: existingSources(folder, splitWords(files)),
      }),
    },
    hosted: { parse: parseHosted },
    link: { example: 'dynamic', parse: (how) => ({ isDynamic: asksForDynamic(how) }) },
    data: {
      example: 'inputs',
      parse: (paths, { folder, listData }) => ({ data: listData(folder, splitWords(paths)) }),
    },
    'data-root': {
      example: '..',
      parse: (name, { folder }) => ({ dataRoot: existingFolder(folder, unquoted(name)) }),
    },
    expected: { example: 'output.txt', parse: parseExpected },
    'skip-exit': { example: '77', parse: (code) => ({ skipExit: parseCode(code) }) },
    exit: { example: '3', parse: (code) => ({ ending: { kind: 'exit', code: parseCode(code) } }) },
    signal: {
      example: 'SIGSEGV',
      parse: (name) => ({ ending: { kind: 'signal', signal: parseSignal(name) } }),
    },
    'build-error': {
      example: 'undeclared identifier',
      parse: (text) => ({ ending: { kind: 'build-error', pattern: parsePattern(text, 'm') } }),
    },
    args: { example: 'one "and two"', parse: (words) => ({ args: splitWords(words) }) },
    env: { example: 'NAME=value', parse: (pairs) => ({ env: splitWords(pairs).map(parsePair) }) },
    stdin: { example: 'input.txt', parse: parseStdin },
    cpu: { example: 'max', parse: (cpu) => ({ cpu }) },
    protocol: { example: 'tap', parse: (name) => ({ protocol: parseProtocol(name) }) },
    tags: { example: 'slow', parse: (tags) => ({ tags: tags.split(/[,\s]+/).filter(Boolean) }) },
  } satisfies Record<string, DirectiveKey>),
);

function parseExpected(value: string, { folder }: CaseLocation): TestFields {
  const written = unquoted(value);
  const fileFor = (name: string): string =>
    existingFile(folder, written.split('{name}').join(name));
  if (!written.includes('{name}')) fileFor('');
  return { outputFileFor: fileFor };
}

function parseHosted(value: string): TestFields {
  if (/^(true|false|)$/i.test(value)) return { hosted: value.toLowerCase() !== 'false' };
  throw new UserError(`"hosted" takes true, false or nothing, not "${value}".`);
}

function parseCode(text: string): number {
  const code = /^(-?\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : NaN;
  if ((code | 0) === code) return code;
  throw new UserError(`"${text}" is not an exit code. Give a whole number that fits an int.`);
}

function parsePair(pair: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (name !== undefined && value !== undefined) return [name, value];
  throw new UserError(`"${pair}" is not a variable. Write it like NAME=value.`);
}

function parseStdin(value: string, { folder }: CaseLocation): TestFields {
  try {
    if (value.startsWith('"')) {
      return { stdin: Buffer.from(JSON.parse(value) as string), stdinFile: undefined };
    }
    const stdinFile = existingFile(folder, value);
    return { stdin: readBytes(stdinFile), stdinFile };
  } catch {
    throw new UserError(
      `${value} is neither a file beside the case nor a quoted text such as "one\\ntwo\\n".`,
    );
  }
}
