// What an entry of the table in `options.ts` can say.
import type { Tuple } from '../model/tuple.ts';

export type Many<T> = T | T[];

export type Pairs = Many<string> | Record<string, string | number | boolean>;

/** The directives that can be given to every case at once. Paths count from the project root. */
interface CommonKeys {
  data?: Many<string>;
  dataRoot?: string;
  /** `{name}` stands for the last part of the test's id. */
  expected?: string;
  skipExit?: number;
  env?: Pairs;
}

/** Each directive, as a key. */
export interface DirectiveKeys extends CommonKeys {
  skip?: string | true;
  xfail?: string | true;
  timeout?: number | string;
  cflags?: Many<string>;
  ldflags?: Many<string>;
  sources?: Many<string>;
  hosted?: boolean;
  exit?: number;
  signal?: string;
  buildError?: string;
  args?: Many<string>;
  stdin?: string;
  cpu?: string;
  tags?: Many<string>;
  protocol?: string;
  link?: string;
}

export type ProgramKeys = DirectiveKeys & { name: string; sources: Many<string> };
export type OverrideKeys = DirectiveKeys & { match: string; when?: string };

/** For each type of option, the forms in which it may be written, and the one that `read` gets. */
export interface OptionTypes {
  switch: { written: boolean; plain: boolean };
  text: { written: string; plain: string };
  /** The config takes only a number. */
  count: { written: number | string; plain: string };
  amount: { written: number | string; plain: string };
  list: { written: Many<string>; plain: string[] };
  levels: { written: Many<string | number>; plain: string[] };
  /** A string is split as a shell would split it. */
  words: { written: Many<string>; plain: string[] };
  pairs: { written: Pairs; plain: string[] };
  programs: { written: ProgramKeys[]; plain: ProgramKeys[] };
  overrides: { written: OverrideKeys[]; plain: OverrideKeys[] };
}

export type OptionType = keyof OptionTypes;

/** How an option can change a result. This decides which digests have it. */
export type OptionEffect =
  /** It changes the programs. A project's tree is made again, `--changed` reruns, shards must agree. */
  | 'build'
  /** It changes how programs start or are judged. `--changed` reruns, and shards must agree. */
  | 'run'
  /** It only asks more of a pass. `--changed` reruns, and shards may differ. */
  | 'strictness'
  /** It acts only on which tests there are and on the fields of `Test`, which digests have anyway. */
  | 'tests'
  | 'nothing';

/** Where a value was written. */
export interface OptionPlace {
  /** The folder from which its paths count. */
  base: string;
  root: string;
  /** Names the flag or the key in a message. */
  origin: string;
  knownTuples: Tuple[];
}

export interface SpecOfType<Type extends OptionType> {
  type: Type;
  /** Describes the option in `--help`, in the schema and in the docs. */
  help: string;
  affects: OptionEffect;
  /** As `--help` shows it. */
  flag?: string;
  /** The help of a switch's `--no-` flag, if it has one. */
  negation?: string;
  /** Besides `test` and `list`, the commands that build one test take it; or else only `abi` does. */
  scope?: 'one test' | 'abi';
  /** It concerns a single run, so `kit-rt.json` cannot have it. */
  isNotInConfig?: true;
  /** Its name in `Settings`, if that is not the key. */
  field?: string;
  /** Checks a value and gives the setting. */
  read?: (value: OptionTypes[Type]['plain'], place: OptionPlace) => unknown;
  /** Without this, a switch is off, a list is empty, and anything else is undefined. */
  default?: OptionTypes[Type]['written'];
  /** What to show for the default, if not its value. */
  shownDefault?: string;
  /** A flag's values go before or after the config's. Without this, they replace them. */
  adds?: 'before' | 'after';
  /** A result's rerun command has it, and `--failed` takes it from the last run. */
  isRepeated?: true;
  /** The paths in its value, which must be rewritten for use in another folder or on another machine. */
  paths?: 'files' | 'flags' | 'command';
}

export type OptionSpec = { [Type in OptionType]: SpecOfType<Type> }[OptionType];

type Details<Type extends OptionType> = Omit<SpecOfType<Type>, 'type' | 'flag' | 'help'>;

/** Gives the function that makes an entry of this type. It refuses a detail that is misspelt. */
export const ofType =
  <Type extends OptionType>(type: Type) =>
  <const Given extends Details<Type> & Record<Exclude<keyof Given, keyof Details<Type>>, never>>(
    flag: string | undefined,
    help: string,
    details: Given,
  ): Given & Pick<SpecOfType<Type>, 'type' | 'flag' | 'help'> =>
    Object.assign({ type, flag, help }, details);
