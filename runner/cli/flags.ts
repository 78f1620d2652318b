import { Option, type Command } from 'commander';
import type { OptionSpec } from '../config/option-spec.ts';
import {
  OPTION_KEYS,
  shownDefaultOf,
  specOf,
  type OptionKey,
  type Options,
} from '../config/options.ts';
import { withErrorPrefix } from '../model/errors.ts';
import { splitWords } from '../model/text/words.ts';

/** What commander passes to a command: the options, and the flags that only the command line has. */
export interface Flags extends Options {
  failed?: boolean;
  watch?: boolean;
  verbose?: boolean;
  quiet?: boolean;
  json?: boolean;
}

/** What a command says differently of one of its options. */
export type Rewording = Partial<Pick<OptionSpec, 'flag' | 'help' | 'type' | 'shownDefault'>>;

/** Adds an option's flag, whose value commander then keeps under the option's key. */
function addFlag(command: Command, key: OptionKey, rewording?: Rewording): void {
  const spec = { ...specOf(key), ...rewording } as OptionSpec;
  const { flag, type, help, negation } = spec;
  if (flag === undefined) return;
  const [isList, usual] = [['list', 'levels', 'pairs'].includes(type), shownDefaultOf(spec)];
  const option = new Option(
    flag,
    `${help}${isList ? '; repeatable' : ''}${usual ? ` (default: ${usual})` : ''}`,
  );
  option.attributeName = () => key;
  if (isList || type === 'words')
    option.argParser<string[] | undefined>((value, earlier = []) => [
      ...earlier,
      ...(isList ? [value] : withErrorPrefix(`${option.long}`, () => splitWords(value))),
    ]);
  command.addOption(option);
  if (negation) command.option(`--no-${flag.slice(2)}`, negation);
}

export function withOptions(
  command: Command,
  keys: OptionKey[],
  rewordings: Partial<Record<OptionKey, Rewording>> = {},
): Command {
  for (const key of keys) addFlag(command, key, rewordings[key]);
  return command;
}

/** The options of the commands that build one test. */
export const ONE_TEST_KEYS = OPTION_KEYS.filter((key) => specOf(key).scope === 'one test');

export const withTestFlags = (command: Command): Command =>
  withOptions(
    command,
    OPTION_KEYS.filter((key) => specOf(key).scope !== 'abi'),
  )
    .option('--failed', "only the last run's failures")
    .option('--watch', 'run again whatever a saved file touches')
    .option('-v, --verbose', 'show the output, warnings and commands of passing cases too')
    .option('-q, --quiet', 'no line per result');

const ABI_KEYS: OptionKey[] = [
  ...([
    'config',
    'tuples',
    'cc',
    'peerCc',
    'opt',
    'cpu',
    'cflags',
    'peerCflags',
    'ldflags',
  ] as const),
  ...OPTION_KEYS.filter((key) => specOf(key).scope === 'abi'),
  ...(['timeout', 'timeoutFactor', 'buildTimeout', 'known', 'updateKnown', 'shard'] as const),
  ...(['out', 'junitLocations', 'jobs', 'cache', 'cacheDir', 'cacheSize'] as const),
];

export const withAbiFlags = (command: Command): Command =>
  withOptions(command, ABI_KEYS, {
    cc: { help: "give two; a single one is crossed with the tuple's own" },
    peerCc: { help: 'another way to name the second compiler' },
    cflags: { help: 'flags for both compilers' },
    ldflags: { help: 'linker flags' },
    known: { help: 'a file of known findings, each of which is then an xfail' },
    updateKnown: { help: "add this run's findings to that file" },
  })
    .option('-v, --verbose', 'show the commands that build each finding')
    .option('-q, --quiet', 'no line per result');
