import path from 'node:path';
import type { VariantInfo } from '../model/report.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Many, OptionEffect, OptionPlace, OptionType, OptionTypes } from './option-spec.ts';
import { OPTION_KEYS, specOf, type OptionKey, type OPTIONS, type Options } from './options.ts';
import { listOf } from './values.ts';

type ListType = 'list' | 'levels' | 'words' | 'pairs' | 'programs' | 'overrides';

type SettingFrom<Spec extends { type: OptionType }> =
  | (Spec extends { read: (...args: never[]) => infer Value }
      ? Value
      : OptionTypes[Spec['type']]['plain'])
  | (Spec extends { default: unknown } | { type: 'switch' | ListType } ? never : undefined);

/** Each option's value, merged and read as the table says. */
export type OptionValues = {
  -readonly [
    Key in OptionKey as (typeof OPTIONS)[Key] extends { field: infer Field extends string }
      ? Field
      : Key
  ]: SettingFrom<(typeof OPTIONS)[Key]>;
};

/** One place that gives an option a value. */
export interface Writing<Key extends OptionKey = OptionKey> extends OptionPlace {
  value: NonNullable<Options[Key]>;
  isInConfig: boolean;
}

/** Flags, `kit-rt.json` and defaults, merged and checked. Paths are absolute. */
export interface Settings extends Omit<OptionValues, 'peerCflags'> {
  /** The config file's folder, or else the working directory. Compilers run here. */
  root: string;
  cwd: string;
  configFile: string | undefined;
  knownTuples: Tuple[];
  /** Gives an option as it was written: by a flag or the API first, and then in the config. */
  writings: <Key extends OptionKey>(key: Key) => Writing<Key>[];
  /** The variants that the config lists, whatever the flags have selected. */
  configured: Pick<OptionValues, 'tuples' | 'opts' | 'ccs' | 'cpus' | 'sanitizers'>;
  /** The compiler flags, starting with those for `include`. Their paths are relative to the root. */
  cflags: string[];
  /** Where these are given, the second compiler gets them in place of `cflags`. */
  peerCflags: string[] | undefined;
  /** It is undefined with `--no-cache` or `--plain`. */
  cacheDir: string | undefined;
  /** False if the caller of the API asked for no results folder. */
  mayWriteOut: boolean;
  /** The paths that directly follow a `--sources` on the command line. */
  pathsAfterSources?: string[];
  /** With `--failed`, only the results with these keys (see `keyOf`) are run. */
  only?: Set<string>;
  /** A test brings along those that it depends on, which `--filter` alone does not. */
  wantsDependencies?: boolean;
  /** The variants of the run that `--failed` repeats. */
  earlierSuites?: VariantInfo[];
  /** How the user calls kit-rt, and the flags that a rerun of one result must repeat. */
  rerun: { command: string[]; flags: string[] };
  /** `rerun.flags` with paths relative to the root, so that `--failed` works from any folder. */
  flagsFromRoot: string[];
}

/** The settings of `kit-rt abi`. */
export interface AbiSettings extends Settings {
  peerCc: string;
  /** The same run with the two compilers in each other's place, if both were named. */
  swapped?: AbiSettings;
}

export const fieldOf = (key: OptionKey): keyof OptionValues =>
  (specOf(key).field ?? key) as keyof OptionValues;

/**
 * Gives, for a digest, the value of each option that has one of these effects. A file is given by
 * its path from the root and a command by its name, since the rest differs between machines.
 */
export function optionsAffecting(settings: Settings, ...effects: OptionEffect[]): unknown[] {
  return OPTION_KEYS.filter((key) => effects.includes(specOf(key).affects)).map((key) => {
    const value: unknown = settings[fieldOf(key)];
    const { paths } = specOf(key);
    const portable = (file: string): string =>
      paths === 'command' ? path.basename(file) : path.relative(settings.root, file);
    const hasPaths = value !== undefined && (paths === 'command' || paths === 'files');
    return [key, hasPaths ? listOf(value as Many<string>).map(portable) : value];
  });
}
