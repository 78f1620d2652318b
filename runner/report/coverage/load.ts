import path from 'node:path';
import * as v from 'valibot';
import { isFile, isFolder, readText } from '../../host/files/files.ts';
import { COVERAGE_VERSION, type Coverage } from '../../model/coverage.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { COVERAGE_FILES, COVERAGE_FOLDER } from '../folder/names.ts';

const count = v.pipe(v.number(), v.minValue(0));
const countsBy = (key: RegExp): v.GenericSchema<Record<string, number>> =>
  v.record(v.pipe(v.string(), v.regex(key)), count);

const fileCounts = v.object({
  lines: countsBy(/^\d+$/),
  functions: countsBy(/^\d+:\d+ /),
  branches: countsBy(/^\d+ /),
});

const coverage = v.object({
  version: v.literal(COVERAGE_VERSION),
  // A tuple names a file.
  tuples: v.array(v.pipe(v.string(), v.regex(/^[^/\0]+$/))),
  partial: v.optional(v.string()),
  leastPercent: v.optional(count),
  uncounted: v.array(
    v.object({ case: v.string(), tuple: v.string(), variant: v.string(), reason: v.string() }),
  ),
  files: v.array(
    v.object({ path: v.string(), source: v.string(), byTuple: v.record(v.string(), fileCounts) }),
  ),
});

/** Reads the coverage that goes with a results folder, or with its `results.json`. */
export function loadCoverage(folderOrFile: string): Coverage {
  const out = isFolder(folderOrFile) ? folderOrFile : path.dirname(folderOrFile);
  const file = path.join(out, COVERAGE_FOLDER, COVERAGE_FILES.json);
  if (!isFile(file))
    throw new UserError(`there is no ${file}. Keep the whole results folder of each run.`);
  const parsed = v.safeParse(
    coverage,
    unlessThrown((): unknown => JSON.parse(readText(file))),
  );
  if (parsed.success) return parsed.output;
  throw new UserError(
    `${file} is damaged, or comes from a newer kit-rt. Run kit-rt test again, or upgrade.`,
  );
}
