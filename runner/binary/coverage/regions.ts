// Reads one function's coverage mapping, as "LLVM Code Coverage Mapping Format" describes it.
import { Cursor, FormatError } from '../cursor.ts';

/** The two low bits say whether this is zero, a counter, a difference or a sum. The rest is an index. */
export type Term = number;

export const ZERO: Term = 0;
const [COUNTER, DIFFERENCE] = [1, 2];
const IS_EXPANSION = 4;
const IS_GAP = 2 ** 31;
const [CODE, SKIPPED, BRANCH, DECISION, CONDITION] = [0, 2, 4, 5, 6];

export interface Region {
  /** A `gap` is the white space between statements, and an `expansion` the use of a macro. */
  kind: 'code' | 'expansion' | 'skipped' | 'gap' | 'branch';
  /** The index of the stretch of source that it is in: the function itself, or one use of a macro. */
  view: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  count: Term;
  /** How often a branch's condition was false. */
  falseCount: Term;
  expandedView?: number;
}

export interface Mapping {
  /** For each view, the index of its file in the unit's list. */
  fileOfView: number[];
  /** The two operands of each difference and sum, one after the other. */
  operands: Term[];
  regions: Region[];
}

type RegionCounts = Pick<Region, 'kind' | 'count' | 'falseCount' | 'expandedView'>;

/** Gives undefined for a decision of MC/DC, which has no count. */
function readCounts(cursor: Cursor): RegionCounts | undefined {
  const header = cursor.uleb();
  const uncounted = { count: ZERO, falseCount: ZERO };
  if (header % 4 !== 0) return { ...uncounted, kind: 'code', count: header };
  if (header & IS_EXPANSION) return { ...uncounted, kind: 'expansion', expandedView: header >> 3 };
  const kind = header >> 3;
  if (kind === CODE || kind === SKIPPED)
    return { ...uncounted, kind: kind === CODE ? 'code' : 'skipped' };
  if (![BRANCH, DECISION, CONDITION].includes(kind))
    throw new FormatError(`a region has the unknown kind ${kind}`);
  const [count, falseCount] = [cursor.uleb(), cursor.uleb()];
  if (kind === CONDITION) for (let ids = 3; ids > 0; ids--) cursor.uleb();
  return kind === DECISION ? undefined : { kind: 'branch', count, falseCount };
}

function readList<T>(cursor: Cursor, readItem: () => T, itemsEach = 1): T[] {
  const length = itemsEach * cursor.uleb();
  if (length > cursor.bytes.length) throw new FormatError('a list is longer than its data');
  return Array.from({ length }, readItem);
}

export function readMapping(bytes: Uint8Array): Mapping {
  const cursor = new Cursor(bytes, { wordSize: 8, isLittleEndian: true });
  const number = (): number => cursor.uleb();
  const fileOfView = readList(cursor, number);
  const operands = readList(cursor, number, 2);
  const regions = fileOfView.flatMap((_, view) => {
    let line = 0;
    return readList(cursor, (): Region | [] => {
      const counts = readCounts(cursor);
      line += number();
      const [column, endLine, end] = [number(), line + number(), number()];
      if (!counts) return [];
      const isWholeLines = column === 0 && end === 0;
      return {
        ...counts,
        kind: end >= IS_GAP ? 'gap' : counts.kind,
        view,
        line,
        column: isWholeLines ? 1 : column,
        endLine,
        endColumn: isWholeLines ? IS_GAP : end % IS_GAP,
      };
    }).flat();
  });
  countExpansions(regions);
  return { fileOfView, operands, regions };
}

/** A macro's use ran as often as the first region inside it, which may be another macro's. */
function countExpansions(regions: Region[]): void {
  const firstOfView = new Map(regions.toReversed().map((region) => [region.view, region]));
  for (const region of regions) {
    let inner: Region | undefined = region;
    for (let left = firstOfView.size; inner?.expandedView !== undefined && left > 0; left--)
      inner = firstOfView.get(inner.expandedView);
    region.count = inner?.count ?? ZERO;
  }
}

/** Gives the function that works out a term from a function's counters. The result may be negative. */
export function termEvaluator(operands: Term[], counters: number[]): (term: Term) => number {
  const values = new Map<Term, number>();
  const known = (term: Term): number | undefined => {
    if (term % 4 === 0) return 0;
    return term % 4 === COUNTER ? (counters[term >> 2] ?? 0) : values.get(term);
  };
  return (wanted) => {
    // A long `switch` nests its sums too deeply for recursion.
    const pending = [wanted];
    while (known(wanted) === undefined) {
      const term = pending.at(-1) ?? wanted;
      const [left, right] = [operands[2 * (term >> 2)], operands[2 * (term >> 2) + 1]];
      if (left === undefined || right === undefined || pending.length > operands.length)
        throw new FormatError('a count is defined by one that is missing, or by itself');
      const [a, b] = [known(left), known(right)];
      if (a === undefined || b === undefined) pending.push(a === undefined ? left : right);
      else values.set(pending.pop() ?? term, term % 4 === DIFFERENCE ? a - b : a + b);
    }
    return known(wanted) ?? 0;
  };
}
