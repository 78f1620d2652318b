import type { ProjectRules } from '../model/build-system.ts';
import type { Protocol } from '../model/protocol.ts';
import type { Settings } from '../model/settings.ts';
import type { Expectation, Invocation, Test } from '../model/test.ts';
import { selects, type Selector } from '../model/text/selector.ts';
import { scaleDuration } from '../model/text/units.ts';
import type { Variant } from '../model/variant.ts';

/** A test as it is discovered, before it is known which variant will run it. */
export interface FoundTest {
  id: string;
  /** The absolute path of the test's own file. */
  file: string;
  isBundled: boolean;
  /** The rules that set the test's fields, such as its directives, in the order that they apply. */
  rules: TestRule[];
  project?: ProjectRules;
}

/** Sets some fields of a test on the variants that match the selector, or on all without one. */
export interface TestRule {
  selector: Selector | undefined;
  fields: TestFields;
}

/** What a rule can set. Lists from several rules add up; for any other field the last rule wins. */
export interface TestFields extends Partial<Invocation>, Expectation {
  skip?: string;
  hosted?: boolean;
  protocol?: Protocol;
  tags?: string[];
  cflags?: string[];
  ldflags?: string[];
  /** The absolute paths of further files to link. */
  sources?: string[];
}

/**
 * Applies a test's rules on one variant. `selectorWords` are the words that the variant matches.
 */
export function describeTest(
  { id, file, isBundled, rules, project }: FoundTest,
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
  const isHosted = project !== undefined || (last.hosted ?? (settings.hosted && !isBundled));
  const timeoutMs = last.timeoutMs ?? settings.project?.testTimeoutMs ?? settings.timeoutMs;
  return {
    id,
    file,
    isBundled,
    mode: isHosted ? 'hosted' : 'freestanding',
    tags: all(({ tags }) => tags),
    skip: last.skip,
    sources: {
      files: [file].concat(
        all(({ sources }) => sources),
        settings.sources,
      ),
      cflags: settings.cflags.concat(all(({ cflags }) => cflags)),
      ldflags: settings.ldflags.concat(all(({ ldflags }) => ldflags)),
    },
    invocation: {
      args: all(({ args }) => args),
      env: all(({ env }) => env),
      stdin: last.stdin,
      stdinFile: last.stdinFile,
      cpu: variant.cpu ?? last.cpu,
      cwd: last.cwd,
      timeoutMs: scaleDuration(timeoutMs, settings.timeoutFactor),
    },
    expectation: { ending: last.ending, outputFile: last.outputFile, xfail: last.xfail },
    protocol: last.protocol ?? (isBundled ? undefined : settings.protocol),
    project,
  };
}

/** Whether `--filter` and `--exclude` keep the test with this id. */
export function passesFilters(id: string, { filters, excludes }: Settings): boolean {
  const matches = (pattern: RegExp): boolean => pattern.test(id.normalize());
  return (filters.length === 0 || filters.some(matches)) && !excludes.some(matches);
}
