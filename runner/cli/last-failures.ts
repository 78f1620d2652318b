import { Command } from 'commander';
import path from 'node:path';
import type { Options } from '../config/options.ts';
import { moveOptions, REPEATED_KEYS } from '../config/repeated.ts';
import { resolveSettings } from '../config/resolve.ts';
import type { Settings } from '../config/settings.ts';
import { absoluteCommandOf, listOf } from '../config/values.ts';
import { isFile } from '../host/files/files.ts';
import { unique } from '../model/collections.ts';
import { NothingToRerun, UserError } from '../model/errors.ts';
import type { VariantInfo } from '../model/report.ts';
import { keyOf, type Result, type ResultKey } from '../model/result.ts';
import { splitWords } from '../model/text/words.ts';
import { suiteName } from '../report/content/table.ts';
import { unresolvedIn } from '../report/folder/earlier.ts';
import { loadReport } from '../report/folder/load.ts';
import { filesToRerun } from '../sources/choose.ts';
import { variantsOf } from '../sources/rules/variants.ts';
import { withTestFlags, type Flags } from './flags.ts';
import { warn } from './output.ts';

/** `--failed` takes each of these from the last run, unless it is given again. */
const KEPT_KEYS = REPEATED_KEYS.filter((key) => key !== 'config');

/** Resolves the settings for `--failed`, using the last run's values where none are given. */
export function settingsOfLastFailures(options: Options): Settings {
  // This is an error alone, but here it may go with the last run's file.
  const selfContained = { ...options, updateKnown: false };
  const given = resolveSettings(selfContained);
  const { cwd, out } = given;
  const { suites, failures } = lastFailures(path.join(out, 'results.json'), cwd);
  const failureIn = new Map(failures.map((failure) => [suiteName(failure), failure]));
  const stored = suites.map((suite) => {
    const failure = failureIn.get(suiteName(suite));
    return { suite, hasFailed: failure !== undefined, flags: storedFlagsOf(suite, failure) };
  });
  const isWanted = ({ tuple }: VariantInfo): boolean =>
    options.tuples === undefined || given.tuples.some(({ name }) => name === tuple);
  const failing = stored.filter(({ suite, hasFailed }) => hasFailed && isWanted(suite));
  if (failing.some(({ suite }) => suite.hasMixedFlags)) {
    throw new NothingToRerun(
      'these results were merged from runs with different flags. Give --failed the folder of one of those runs, with --out.',
    );
  }
  const last = theSameFlags(failing.flatMap(({ flags }) => flags ?? []));

  const config = options.config ?? findAgain(last.config, [cwd, given.root]);
  const { root } =
    config === options.config ? given : resolveSettings({ ...selfContained, config });
  const base = suites.some((suite) => suite.flags) ? root : cwd;
  const moved = moveOptions(last, base, cwd);
  const ccs = stored.flatMap(({ suite, hasFailed, flags }) =>
    listOf(flags?.cc ?? (hasFailed ? suite.cc : undefined)),
  );
  const files = filesToRerun(options, last, failures);
  const isThere = (file: string): boolean => isFile(path.resolve(root, file));
  // Variants that passed stay selected, since `--update` must check their output too.
  const repeated = {
    ...options,
    ...Object.fromEntries(KEPT_KEYS.map((key) => [key, options[key] ?? moved[key]])),
    config,
    out,
    cases: files?.filter(isThere).map((file) => path.resolve(root, file)) ?? options.cases,
  };
  const earlier = {
    tuples: distinctOrUndefined(suites.map((suite) => suite.tuple)),
    opt: distinctOrUndefined(suites.map((suite) => suite.opt)),
    cc: distinctOrUndefined(ccs.map((cc) => absoluteCommandOf(base, cc))),
    cpu: distinctOrUndefined(suites.map((suite) => suite.cpu)),
  };
  const narrowed = resolveSettings({
    ...repeated,
    tuples: options.tuples ?? earlier.tuples,
    opt: options.opt ?? earlier.opt,
    cc: options.cc ?? earlier.cc,
    cpu: options.cpu ?? earlier.cpu,
  });
  // With `--agree`, flags such as `--tuple` only pick the failures. Each of those cases runs on all
  // of the last run's variants, since a variant alone would agree with itself.
  const settings = narrowed.agree ? resolveSettings({ ...repeated, ...earlier }) : narrowed;
  const keys = narrowed.agree ? keysOnEveryVariant(failures, narrowed, suites) : failures;
  for (const file of files?.filter((one) => !isThere(one)) ?? [])
    warn(`${file} failed in the last run, and is no longer there`);
  return {
    ...settings,
    only: new Set(keys.map(keyOf)),
    wantsDependencies: true,
    earlierSuites: suites,
  };
}

/** Lists, on each of the variants, the tests that failed on one that `narrowed` selects. */
function keysOnEveryVariant(
  failures: Result[],
  narrowed: Settings,
  suites: VariantInfo[],
): ResultKey[] {
  const selected = new Set(
    variantsOf(narrowed).map(({ tuple, name }) => suiteName({ tuple: tuple.name, variant: name })),
  );
  const ids = unique(failures.filter((one) => selected.has(suiteName(one))).map((one) => one.case));
  return ids.flatMap((id) => suites.map(({ tuple, variant }) => ({ case: id, tuple, variant })));
}

function lastFailures(file: string, cwd: string): { suites: VariantInfo[]; failures: Result[] } {
  if (!isFile(file)) {
    throw new NothingToRerun(
      `--failed needs the last run's ${path.relative(cwd, file)}, which is not there. Run without --failed first.`,
    );
  }
  const report = loadReport(file);
  const { suites, results: failures } = unresolvedIn(report);
  if (failures.length > 0) return { suites, failures };
  throw new NothingToRerun(
    `no case selected: the last run ${report.complete ? 'had' : 'was cut short with'} no failures. Run without --failed.`,
  );
}

/**
 * Parses the flags that a variant was run with. Reports from older releases have no `flags`, so
 * these are then taken from a failure's rerun command.
 */
function storedFlagsOf(suite: VariantInfo, failure: Result | undefined): Flags | undefined {
  const words =
    suite.flags?.map((flag) => withValues(flag, suite.flagVariables ?? [])) ??
    (failure?.rerun === undefined ? undefined : splitWords(failure.rerun));
  if (!words) return undefined;
  const command = withTestFlags(new Command().exitOverride());
  command.parseOptions(words);
  return command.opts();
}

function withValues(flag: string, variables: string[]): string {
  return flag.replace(/\$\{(\w+)\}/g, (text, name: string) => {
    const value = variables.includes(name) ? process.env[name] : text;
    if (value !== undefined) return value;
    throw new NothingToRerun(
      `the last run's flags had the value of ${name}, which its results do not hold. Set that variable, or run without --failed.`,
    );
  });
}

function theSameFlags(all: Flags[]): Flags {
  const kinds = unique(all.map((flags) => JSON.stringify(REPEATED_KEYS.map((key) => flags[key]))));
  if (kinds.length <= 1) return all[0] ?? {};
  throw new UserError(
    'these results were merged from runs with different flags. Give --failed one --tuple at a time.',
  );
}

const findAgain = (name: string | undefined, folders: string[]): string | undefined =>
  name && (folders.map((folder) => path.resolve(folder, name)).find(isFile) ?? name);

function distinctOrUndefined(values: (string | undefined)[]): string[] | undefined {
  const present = unique(values).filter((value) => value !== undefined);
  return present.length > 0 ? present : undefined;
}
