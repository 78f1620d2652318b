import { groupBy } from '../../model/collections.ts';
import {
  branchesByLine,
  countsOn,
  functionsIn,
  ratiosOf,
  type Coverage,
  type FileCounts,
} from '../../model/coverage.ts';
import { visible } from '../text.ts';

/** The name of the test, by which kit-rt knows its own files. */
export const LCOV_OPENING = 'TN:kit_rt\n';

const oneLine = (text: string): string => visible(text).replaceAll('\n', '\\n');

function functionRecords(counts: FileCounts): string[] {
  const functions = functionsIn(counts);
  const byName = groupBy(functions, ({ name }) => name);
  // lcov knows a function by its name, which the branches of an `#if` may each define.
  const named = functions.map(({ name, line, count }) => ({
    line,
    count,
    name: oneLine(byName.get(name)?.length === 1 ? name : `${name}@${line}`),
  }));
  return [
    ...named.map(({ line, name }) => `FN:${line},${name}`),
    ...named.map(({ count, name }) => `FNDA:${count},${name}`),
  ];
}

function recordOf(path: string, counts: FileCounts): string {
  const { lines, functions, branches } = ratiosOf(counts);
  const branchRecords = [...branchesByLine(counts)]
    .toSorted(([a], [b]) => a - b)
    .flatMap(([line, ways]) =>
      ways.map((count, way) => `BRDA:${line},0,${way},${ways.some(Boolean) ? count : '-'}`),
    );
  return [
    `SF:${oneLine(path)}`,
    ...functionRecords(counts),
    `FNF:${functions.total}`,
    `FNH:${functions.ran}`,
    ...branchRecords,
    `BRF:${branches.total}`,
    `BRH:${branches.ran}`,
    ...Object.entries(counts.lines).map(([line, count]) => `DA:${line},${count}`),
    `LF:${lines.total}`,
    `LH:${lines.ran}`,
    'end_of_record\n',
  ].join('\n');
}

/** Yields the tracefile of one tuple, or without one that of all together. */
export function* lcovText({ files }: Coverage, tuple?: string): Generator<string> {
  yield LCOV_OPENING;
  for (const file of files) {
    const counts = countsOn(file, tuple);
    if (Object.keys(counts.lines).length > 0) yield recordOf(file.path, counts);
  }
}
