// Reads what sources/meson/meson-tests.py prints.
import * as v from 'valibot';
import { unique } from '../../model/collections.ts';
import { NO_CONDITIONS } from '../../model/test.ts';
import type { TestFields } from '../rules/found-test.ts';
import { changeEnv, type EnvChange } from '../tree/tests/environment.ts';
import {
  idsOf,
  NO_TIME_LIMIT_MS,
  parseListing,
  type ListedTest,
  type ListingContext,
} from '../tree/tests/listing.ts';
import { mesonRules } from './meson-rules.ts';

const testSchema = v.object({
  name: v.string(),
  suites: v.array(v.string()),
  command: v.array(v.string()),
  folder: v.nullable(v.string()),
  env: v.array(
    v.tuple([
      v.picklist(['set', 'append', 'prepend', 'unset']),
      v.string(),
      v.string(),
      v.string(),
    ]),
  ),
  timeout: v.nullable(v.number()),
  timeoutFactor: v.nullable(v.number()),
  isParallel: v.boolean(),
  shouldFail: v.boolean(),
  expectedExit: v.nullable(v.number()),
  protocol: v.string(),
  isExcluded: v.boolean(),
});

/** Meson gives this limit to a test that names none, and does not say which tests those are. */
const MESON_DEFAULT_SECONDS = 30;

/** Meson sets these unless the test does. It picks the first at random, which a rerun could not repeat. */
const USUAL_ENV = { MALLOC_PERTURB_: '165', MESON_TEST_ITERATION: '1' };

const HALT = 'halt_on_error=1:abort_on_error=1:print_summary=1';

/** Newer versions of Meson set these too, so that a sanitizer's finding fails the test. */
const HALTING_ENV = {
  ASAN_OPTIONS: HALT,
  UBSAN_OPTIONS: `${HALT}:print_stacktrace=1`,
  MSAN_OPTIONS: `${HALT}:print_stacktrace=1`,
};

const listingSchema = v.object({ haltsOnFindings: v.boolean(), tests: v.array(testSchema) });

function timeoutOf({
  timeout,
  timeoutFactor,
}: v.InferOutput<typeof testSchema>): number | undefined {
  if (timeout === MESON_DEFAULT_SECONDS) return undefined;
  const factor = timeoutFactor ?? 1;
  return timeout && timeout > 0 && factor > 0 ? timeout * factor * 1000 : NO_TIME_LIMIT_MS;
}

/** Returns the tests in the order in which `meson test` starts them. */
export function readMesonTests(
  json: string,
  { file, build, inherited }: ListingContext,
): ListedTest[] {
  const { haltsOnFindings, tests } = parseListing(listingSchema, json, 'Meson');
  const ids = idsOf(tests.map(({ name }) => name));
  const usual = Object.entries(USUAL_ENV).filter(([name]) => !inherited[name]);
  return tests.map((test, index) => {
    const [program, ...args] = test.command;
    const changes = test.env.map(([kind, name, value, separator]): EnvChange => ({
      kind,
      name,
      value,
      separator,
    }));
    const { env, unset } = changeEnv(inherited, usual, changes);
    const given = { ...inherited, ...Object.fromEntries(env) };
    for (const [name, value] of haltsOnFindings ? Object.entries(HALTING_ENV) : [])
      if (!given[name] || unset.includes(name)) env.push([name, value]);
    const fields: TestFields = {
      args,
      env,
      unsetEnv: unset,
      cwd: test.folder ?? build,
      // A suite is listed as PROJECT:SUITE, and either part selects it.
      tags: unique(test.suites.flatMap((suite) => [suite, ...suite.split(':')])),
      skip: test.isExcluded ? "the project's default test setup excludes its suite" : undefined,
      timeoutMs: timeoutOf(test),
      ending: mesonRules(test.shouldFail),
      protocol: (['tap', 'gtest'] as const).find((name) => name === test.protocol),
    };
    const isKnown = ['exitcode', 'tap', 'gtest'].includes(test.protocol);
    const feature = isKnown
      ? test.expectedExit && 'expected_exitcode'
      : `protocol ${test.protocol}`;
    const unsupported = feature
      ? `kit-rt does not support its ${feature}. Leave the test out with --exclude`
      : undefined;
    return {
      id: ids[index] ?? '',
      file,
      program,
      fields,
      conditions: { ...NO_CONDITIONS, weight: test.isParallel ? 1 : Infinity, unsupported },
    };
  });
}
