// Reads what `ctest --show-only=json-v1` prints.
import path from 'node:path';
import * as v from 'valibot';
import { isFile, readText } from '../../host/files/files.ts';
import { groupBy, unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { changeEnv, type EnvChange } from '../tree/tests/environment.ts';
import {
  idsOf,
  NO_TIME_LIMIT_MS,
  parseListing,
  type ListedTest,
  type ListingContext,
} from '../tree/tests/listing.ts';
import { cmakeRegex } from './cmake-regex.ts';
import { ctestRules } from './ctest-rules.ts';

const words = v.optional(v.array(v.string()), []);
const isSet = v.optional(v.boolean(), false);

// Loose, since CTest also lists properties that change no verdict, the project's own among them.
const propertiesSchema = v.looseObject({
  COST: v.optional(v.number(), 0),
  DEPENDS: words,
  DISABLED: isSet,
  ENVIRONMENT: words,
  ENVIRONMENT_MODIFICATION: words,
  FAIL_REGULAR_EXPRESSION: words,
  FIXTURES_CLEANUP: words,
  FIXTURES_REQUIRED: words,
  FIXTURES_SETUP: words,
  LABELS: words,
  PASS_REGULAR_EXPRESSION: words,
  PROCESSORS: v.optional(v.number(), 1),
  REQUIRED_FILES: words,
  RESOURCE_LOCK: words,
  RUN_SERIAL: isSet,
  SKIP_REGULAR_EXPRESSION: words,
  SKIP_RETURN_CODE: v.optional(v.number()),
  TIMEOUT: v.optional(v.number()),
  WILL_FAIL: isSet,
  WORKING_DIRECTORY: v.optional(v.string()),
});
type CTestProperties = v.InferOutput<typeof propertiesSchema>;

const UNSUPPORTED = ['TIMEOUT_AFTER_MATCH', 'GENERATED_RESOURCE_SPEC_FILE'];

const listingSchema = v.object({
  backtraceGraph: v.optional(
    v.object({
      files: v.array(v.string()),
      nodes: v.array(v.object({ file: v.optional(v.number()) })),
    }),
  ),
  tests: v.array(
    v.object({
      name: v.string(),
      backtrace: v.optional(v.number()),
      command: words,
      properties: v.pipe(
        v.optional(v.array(v.object({ name: v.string(), value: v.unknown() })), []),
        v.transform((list) => Object.fromEntries(list.map(({ name, value }) => [name, value]))),
        propertiesSchema,
      ),
    }),
  ),
});

interface CTestEntry {
  id: string;
  name: string;
  properties: CTestProperties;
}

/** Returns the tests in the order in which `ctest` runs them one at a time. */
export function readCTestTests(
  json: string,
  { file, build, inherited }: ListingContext,
): ListedTest[] {
  const { tests, backtraceGraph: graph } = parseListing(listingSchema, json, 'CTest');
  const ids = idsOf(tests.map(({ name }) => name));
  const entries = tests.map((test, index) => ({ ...test, id: ids[index] ?? '' }));
  const named = idsBy(entries, ({ name }) => [name]);
  const settingUp = idsBy(entries, ({ properties }) => properties.FIXTURES_SETUP);
  const cleaningUp = idsBy(entries, ({ properties }) => properties.FIXTURES_CLEANUP);
  const requiring = idsBy(entries, ({ properties }) => properties.FIXTURES_REQUIRED);
  const awaited = new Set(entries.flatMap(({ properties }) => named(properties.DEPENDS)));

  const usualTimeout = timeoutOfProject(build);

  const found = entries
    .toSorted((a, b) => b.properties.COST - a.properties.COST)
    .map(({ id, command: [program, ...args], backtrace, properties }): ListedTest => {
      const cwd = path.resolve(build, properties.WORKING_DIRECTORY ?? '.');
      const changes = properties.ENVIRONMENT_MODIFICATION.map(parseModification);
      const { env, unset } = environmentOf(properties.ENVIRONMENT, changes, inherited);
      const after = named(properties.DEPENDS).filter((other) => other !== id);
      const users = new Set(requiring(properties.FIXTURES_CLEANUP));
      const { TIMEOUT = usualTimeout } = properties;
      const fields = {
        args,
        env,
        unsetEnv: unset,
        cwd,
        tags: properties.LABELS,
        skip: properties.DISABLED ? 'the project has DISABLED it' : undefined,
        timeoutMs:
          TIMEOUT === undefined ? undefined : TIMEOUT > 0 ? TIMEOUT * 1000 : NO_TIME_LIMIT_MS,
        ending: ctestRules({
          willFail: properties.WILL_FAIL,
          skipCode: properties.SKIP_RETURN_CODE,
          passPatterns: properties.PASS_REGULAR_EXPRESSION,
          failPatterns: properties.FAIL_REGULAR_EXPRESSION,
          skipPatterns: properties.SKIP_REGULAR_EXPRESSION,
        }),
      };
      return {
        id,
        file: graph?.files[graph.nodes[backtrace ?? -1]?.file ?? -1] ?? file,
        program,
        fields,
        conditions: {
          after,
          dependencies: after.filter((other) => !users.has(other)),
          setups: settingUp(properties.FIXTURES_REQUIRED),
          cleanups: cleaningUp(properties.FIXTURES_REQUIRED),
          locks: properties.RESOURCE_LOCK,
          weight: properties.RUN_SERIAL ? Infinity : properties.PROCESSORS,
          requiredFiles: properties.REQUIRED_FILES.map((name) => path.resolve(cwd, name)),
          leavesProcesses: awaited.has(id),
          unsupported: whyUnsupported(properties, changes, args),
        },
      };
    });
  return dependenciesFirst(found);
}

/** What `include(CTest)` sets if the project does not. */
const CTEST_DEFAULT_SECONDS = 1500;

/** The limit that the project gives all its tests through `DART_TESTING_TIMEOUT`, in seconds. */
function timeoutOfProject(build: string): number | undefined {
  const file = ['CTestConfiguration.ini', 'DartConfiguration.tcl']
    .map((name) => `${build}/${name}`)
    .find(isFile);
  const seconds = Number(file && /^TimeOut: *(.*)/m.exec(readText(file))?.[1]);
  return seconds > 0 && seconds !== CTEST_DEFAULT_SECONDS ? seconds : undefined;
}

/** Returns a function that gives the ids of the tests that have any of some names. */
function idsBy(
  entries: CTestEntry[],
  namesOf: (entry: CTestEntry) => string[],
): (names: string[]) => string[] {
  const pairs = entries.flatMap((entry) => namesOf(entry).map((name) => ({ name, id: entry.id })));
  const groups = groupBy(pairs, ({ name }) => name);
  return (names) => unique(names.flatMap((name) => groups.get(name)?.map(({ id }) => id) ?? []));
}

const SEPARATORS: Record<string, string> = { string: '', path_list: ':', cmake_list: ';' };

/** Returns the text itself if it is not a modification that kit-rt knows. */
function parseModification(text: string): EnvChange | string {
  const [, name, list = '', kind, value = ''] =
    /^([^=]+)=(?:(string|path_list|cmake_list)_(?=append|prepend)|(?=set|unset|reset))(append|prepend|set|unset|reset):(.*)$/s.exec(
      text,
    ) ?? [];
  return name
    ? { kind: kind as EnvChange['kind'], name, value, separator: SEPARATORS[list] ?? '' }
    : text;
}

function environmentOf(
  assignments: string[],
  changes: (EnvChange | string)[],
  inherited: Record<string, string>,
): ReturnType<typeof changeEnv> {
  const pairs = assignments.map((text) => /^([^=]*)(?:=(.*))?$/s.exec(text) ?? []);
  const base = pairs.flatMap(([, name = '', value]): [string, string][] =>
    value === undefined ? [] : [[name, value]],
  );
  // A name with no value removes the variable.
  const removals = pairs.flatMap(([, name = '', value]): EnvChange[] =>
    value === undefined ? [{ kind: 'unset', name, value: '', separator: '' }] : [],
  );
  return changeEnv(inherited, base, [
    ...removals,
    ...changes.filter((change) => typeof change !== 'string'),
  ]);
}

function whyUnsupported(
  properties: CTestProperties,
  changes: (EnvChange | string)[],
  args: string[],
): string | undefined {
  if (JSON.stringify([args, properties]).includes('\ufffd'))
    return 'its arguments or properties have bytes that are not UTF-8, which CTest cannot list. Leave the test out with --exclude';
  const name = UNSUPPORTED.find((one) => one in properties);
  if (name)
    return `kit-rt does not support its property ${name}. Leave the test out with --exclude`;
  const change = changes.find((one) => typeof one === 'string');
  if (change) return `its ENVIRONMENT_MODIFICATION has an unknown operation: ${change}. Mend it`;
  for (const kind of ['PASS', 'FAIL', 'SKIP'] as const) {
    const invalid = properties[`${kind}_REGULAR_EXPRESSION`].find(
      (pattern) => !cmakeRegex(pattern),
    );
    if (invalid !== undefined)
      return `its ${kind}_REGULAR_EXPRESSION is not valid: ${invalid}. Mend it`;
  }
  return undefined;
}

function dependenciesFirst(tests: ListedTest[]): ListedTest[] {
  const byId = new Map(tests.map((test) => [test.id, test]));
  const [ordered, entered] = [new Set<ListedTest>(), new Set<ListedTest>()];
  // This is a loop, since a long chain of tests would overflow the stack of a recursion.
  for (const pending = tests.toReversed(); pending.length > 0;) {
    const test = pending.at(-1) as ListedTest;
    const waiting = test.conditions.after
      .flatMap((id) => byId.get(id) ?? [])
      .filter((other) => !ordered.has(other));
    if (waiting.length === 0) {
      ordered.add(test);
      pending.pop();
    } else if (entered.has(test)) {
      throw new UserError(
        `the test ${test.id} depends on itself, through DEPENDS or fixtures. Break that cycle.`,
      );
    } else {
      entered.add(test);
      pending.push(...waiting.toReversed());
    }
  }
  return [...ordered];
}
