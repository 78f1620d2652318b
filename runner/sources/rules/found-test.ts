import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import type { WrittenSetting } from '../../config/test-entries.ts';
import { unique } from '../../model/collections.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import type { Protocol } from '../../model/protocol.ts';
import {
  NO_CONDITIONS,
  type DataTree,
  type Expectation,
  type Invocation,
  type RunConditions,
  type Test,
} from '../../model/test.ts';
import { isPeerFile } from '../../model/text/language.ts';
import { selects, type Selector } from '../../model/text/selector.ts';
import { scaleDuration } from '../../model/text/units.ts';
import type { Variant } from '../../model/variant.ts';
import { placeData } from './data.ts';

/** A test as it is discovered, before it is known which variant will run it. */
export interface FoundTest {
  id: string;
  /** The absolute path of the test's own file. */
  file: string;
  isBundled: boolean;
  /** The rules that set the test's fields, such as its directives, in the order that they apply. */
  rules: TestRule[];
  /** What the source gives a test whose rules do not say, in place of what the options give. */
  defaults?: Pick<TestFields, 'hosted' | 'timeoutMs' | 'tags'>;
  conditions?: RunConditions;
  /** It stands for all of a variant's tests, which could not be listed. */
  isStandIn?: boolean;
  /** The `NAME.peer.c` beside the case, if nothing but its name makes it a part of the test. */
  peerFile?: string;
  /** The case is a finding of `kit-rt abi`, wherever it now lies. */
  isGenerated?: boolean;
}

/** Sets some fields of a test on the variants that match the selector, or on all without one. */
export interface TestRule {
  selector: Selector | undefined;
  fields: TestFields;
  /** The rule as it was written. A build system's rules have none. */
  setting?: WrittenSetting;
}

/** What a rule can set. Lists from several rules add up; for any other field the last rule wins. */
export interface TestFields
  extends Partial<Omit<Invocation, 'data'>>, Omit<Expectation, 'outputFile'> {
  /** Finds the file of expected output for the test of this name. */
  outputFileFor?: (name: string) => string;
  data?: DataTree[];
  dataRoot?: string;
  /** What a line in a file of known failures says. */
  knownFailure?: { reason: string; way: string | undefined };
  isDynamic?: boolean;
  skip?: string;
  hosted?: boolean;
  protocol?: Protocol;
  tags?: string[];
  cflags?: string[];
  ldflags?: string[];
  /** The absolute paths of further files to link. */
  sources?: string[];
}

/** Applies a test's rules on one variant, which matches the `selectorWords`. */
export function describeTest(
  { id, file, isBundled, rules, defaults = {}, conditions, peerFile, isGenerated }: FoundTest,
  variant: Variant,
  selectorWords: ReadonlySet<string>,
  settings: Settings,
): Test {
  const applying = rules
    .filter(({ selector }) => selects(selector, selectorWords))
    .map(({ fields }) => fields);
  const last = applying.reduce((earlier, fields) => ({ ...earlier, ...fields }), {});
  const all = <T>(listIn: (fields: TestFields) => T[] | undefined): T[] =>
    applying.flatMap((fields) => listIn(fields) ?? []);
  const isHosted = last.hosted ?? defaults.hosted ?? (settings.hosted && !isBundled);
  const timeoutMs = last.timeoutMs ?? defaults.timeoutMs ?? settings.timeoutMs;
  const { sanitizers, peerCc, peerCflags } = settings;
  const files = [file].concat(
    peerFile ?? [],
    all(({ sources }) => sources),
    settings.sources,
  );
  const ownCflags = all(({ cflags }) => cflags);
  const data = all((fields) => fields.data);
  const isKnownFailure = last.xfail === undefined && last.knownFailure !== undefined;
  const ways = all(({ knownFailure }) => knownFailure && [knownFailure.way]);
  const outputFile =
    last.skip === undefined
      ? withErrorPrefix(`"expected" of ${id}`, () => last.outputFileFor?.(path.basename(id)))
      : undefined;
  return {
    id,
    file,
    isBundled,
    mode: isHosted ? 'hosted' : 'freestanding',
    tags: unique(all(({ tags }) => tags).concat(defaults.tags ?? [])),
    skip: last.skip,
    sources: {
      files,
      cflags: settings.cflags.concat(ownCflags),
      ...(files.some(isPeerFile) && { peerCc, peerCflags: peerCflags?.concat(ownCflags) }),
      ...(isGenerated && { isGenerated }),
      ldflags: settings.ldflags.concat(all(({ ldflags }) => ldflags)),
      // AddressSanitizer's runtime works only as a shared library.
      isDynamic:
        isHosted && (sanitizers.includes('address') || (last.isDynamic ?? settings.isDynamic)),
      sanitizers,
      ...(settings.coverage && { hasCoverage: true }),
    },
    invocation: {
      args: all(({ args }) => args).concat(settings.args),
      env: all(({ env }) => env),
      unsetEnv: last.unsetEnv,
      stdin: last.stdin,
      stdinFile: last.stdinFile,
      data:
        data.length === 0
          ? undefined
          : withErrorPrefix(`the data of ${id}`, () =>
              placeData(data, last.dataRoot ?? path.dirname(file)),
            ),
      cpu: variant.cpu ?? last.cpu,
      cwd: last.cwd,
      timeoutMs: scaleDuration(timeoutMs, settings.timeoutFactor),
    },
    expectation: {
      ending: last.ending,
      outputFile,
      mustAgree: settings.agree && !outputFile && last.ending?.kind !== 'build-error',
      xfail: last.xfail ?? last.knownFailure?.reason,
      isKnownFailure,
      // One line that names no way excuses any.
      knownWays: isKnownFailure && ways.every((way) => way !== undefined) ? ways : undefined,
      skipExit: last.skipExit,
    },
    protocol: last.protocol ?? (isBundled ? undefined : settings.protocol),
    conditions: conditions ?? NO_CONDITIONS,
  };
}

/** Whether `--filter` and `--exclude` keep the test with this id. */
export function passesFilters(id: string, { filters, excludes }: Settings): boolean {
  const matches = (pattern: RegExp): boolean => pattern.test(id.normalize());
  return (filters.length === 0 || filters.some(matches)) && !excludes.some(matches);
}
