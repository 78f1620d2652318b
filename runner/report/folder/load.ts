import path from 'node:path';
import * as v from 'valibot';
import { isFolder, readText, statOf } from '../../host/files/files.ts';
import type { CoverageSummary } from '../../model/coverage.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { REPORT_VERSION, type Report } from '../../model/report.ts';
import { keyOf, STATUSES } from '../../model/result.ts';
import { REPORT_FILES } from './names.ts';

const text = v.optional(v.string());
const texts = v.optional(v.array(v.string()));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const positive = v.pipe(whole, v.minValue(1));
const milliseconds = v.pipe(v.number(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
const orNull = <T extends v.GenericSchema>(schema: T): v.NullishSchema<T, null> =>
  v.nullish(schema, null);
const listOf = <T extends v.GenericSchema>(
  schema: T,
): v.OptionalSchema<v.ArraySchema<T, undefined>, () => []> => v.optional(v.array(schema), () => []);

// Every object is loose, so that fields which a later release adds survive a merge.
const location = { file: v.string(), line: whole };

const frame = v.looseObject({
  function: orNull(v.string()),
  offset: v.number(),
  file: orNull(v.string()),
  line: orNull(whole),
  address: v.optional(v.string(), ''),
  inlined: v.optional(v.boolean()),
  library: text,
});

const thread = v.looseObject({
  id: whole,
  stop: v.string(),
  omitted: whole,
  frames: v.array(frame),
  torn: v.optional(v.boolean()),
});

const excerpt = v.looseObject({
  ...location,
  lines: v.array(v.looseObject({ number: whole, text: v.string() })),
});

const pairFile = v.looseObject({
  file: v.string(),
  compiler: v.string(),
  role: text,
  text: v.string(),
});

const innerTest = v.looseObject({
  name: v.string(),
  status: v.picklist(STATUSES),
  message: v.optional(v.string(), ''),
  durationMs: v.optional(milliseconds),
  failedParts: v.optional(v.array(v.string())),
  location: v.optional(
    v.pipe(
      v.nullable(v.looseObject(location)),
      v.transform((place) => place ?? undefined),
    ),
  ),
});

const result = v.looseObject({
  case: v.string(),
  tuple: v.string(),
  variant: v.string(),
  status: v.picklist(STATUSES),
  message: v.optional(v.string(), ''),
  durationMs: v.optional(milliseconds, 0),
  exitCode: orNull(v.number()),
  signal: orNull(v.string()),
  location: orNull(v.looseObject(location)),
  threads: listOf(thread),
  file: v.optional(v.string(), ''),
  excerpts: v.optional(v.array(excerpt)),
  pair: v.optional(v.array(pairFile)),
  tests: v.optional(v.array(innerTest)),
  unlistedTests: v.optional(whole),
  way: v.optional(v.looseObject({ how: v.string(), tests: texts, unnamed: v.optional(whole) })),
  knownWays: texts,
  diff: text,
  stdout: text,
  stderr: text,
  diagnostics: text,
  strace: text,
  hint: text,
  stackNote: text,
  rerun: text,
  commands: v.optional(v.array(v.string())),
  binaryHash: text,
  memory: v.optional(v.looseObject({ flash: whole, ram: whole })),
  attempts: v.optional(whole),
  updated: text,
  unable: v.optional(v.boolean()),
  borrowed: v.optional(v.boolean()),
  vote: v.optional(
    v.looseObject({
      hash: v.string(),
      flaky: text,
      xfail: text,
      knownWays: texts,
      rerun: v.string(),
      variantFlags: v.string(),
    }),
  ),
});

const suite = v.looseObject({
  tuple: v.string(),
  variant: v.string(),
  opt: v.string(),
  cc: text,
  cpu: text,
  flags: v.optional(v.array(v.string())),
  flagVariables: texts,
  hasMixedFlags: v.optional(v.boolean()),
  traits: v.array(v.string()),
  tools: v.record(v.string(), v.string()),
  packages: v.optional(
    v.looseObject({ release: v.string(), versions: v.record(v.string(), v.string()) }),
  ),
  notFound: texts,
  unusedSources: v.optional(v.array(v.string())),
});

const hashes = v.optional(v.record(v.string(), v.string()));

const shard = v.pipe(
  v.looseObject({
    index: positive,
    count: positive,
    plan: v.string(),
    planned: whole,
    sources: hashes,
    otherInputs: hashes,
  }),
  v.check(({ index, count }) => index <= count, 'its index is past its count'),
);

const report = v.looseObject({
  version: v.literal(REPORT_VERSION),
  complete: v.boolean(),
  runner: v.optional(v.string(), ''),
  startedAt: v.optional(v.string(), ''),
  durationMs: v.optional(milliseconds, 0),
  suites: listOf(suite),
  shard: v.optional(shard),
  unchanged: v.optional(whole),
  unusedExpected: texts,
  problems: v.optional(v.array(v.string())),
  results: v.array(result),
  agreement: v.optional(
    v.looseObject({
      outputs: v.record(v.string(), v.string()),
      isPartial: v.optional(v.boolean()),
    }),
  ),
  // `merge` works the figures out anew, and `compare` reads only the verdict on them.
  coverage: v.optional(
    v.custom<CoverageSummary>((one) => v.is(v.looseObject({ shortfall: text }), one)),
  ),
  earlier: v.optional(v.object({ suites: v.array(suite), results: v.array(result) })),
});

const newer = v.object({ version: v.pipe(v.number(), v.gtValue(REPORT_VERSION)) });

const matrix = v.object({
  include: v.pipe(
    v.array(
      v.object({ tuple: v.string(), shard: v.optional(v.pipe(v.string(), v.regex(/^\d+\/\d+$/))) }),
    ),
    v.nonEmpty(),
  ),
});

const parseJson = (json: string): unknown => unlessThrown((): unknown => JSON.parse(json));

/** Reads a results folder, or its `results.json`. */
export function loadReport(folderOrFile: string): Report {
  const file = isFolder(folderOrFile) ? path.join(folderOrFile, REPORT_FILES.json) : folderOrFile;
  if (!statOf(file)?.isFile()) {
    throw new UserError(
      `there is no ${file}. Name a folder that kit-rt test wrote its results to.`,
    );
  }
  const damaged = (why: string): UserError =>
    new UserError(`${file} is damaged: ${why}. Run kit-rt test again to replace it.`);

  const data = parseJson(readText(file));
  if (data === undefined) throw damaged('it is not whole JSON');
  if (v.is(newer, data)) {
    throw new UserError(
      `${file} has version ${data.version}, and this kit-rt reads version ${REPORT_VERSION}. Upgrade kit-rt.`,
    );
  }
  const parsed = v.safeParse(report, data, { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    const where = v.getDotPath(issue) ?? 'its content';
    throw damaged(`${where} is ${issue.input === undefined ? 'missing' : 'not valid'}`);
  }
  const seen = new Set<string>();
  for (const each of parsed.output.results) {
    if (seen.has(keyOf(each)))
      throw damaged(`it holds ${each.case} on ${each.tuple} ${each.variant} twice`);
    seen.add(keyOf(each));
  }
  return parsed.output;
}

/** Parses the output of `kit-rt matrix` into its list of CI jobs. */
export function parseMatrix(json: string): { tuple: string; shard?: string }[] {
  const parsed = v.safeParse(matrix, parseJson(json));
  if (parsed.success) return parsed.output.include;
  throw new UserError(
    '--expect takes the JSON that kit-rt matrix printed, such as {"include":[{"tuple":"rv64","shard":"1/2"}]}',
  );
}
