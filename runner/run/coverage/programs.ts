// Reads what the counters of a program mean, in terms of the user's files.
import { planOf, type FunctionPlan } from '../../binary/coverage/lines.ts';
import { readInstrumented, type FunctionRecord } from '../../binary/coverage/records.ts';
import { readMapping, ZERO, type Term } from '../../binary/coverage/regions.ts';
import type { Encoding } from '../../binary/cursor.ts';
import { groupBy, memo } from '../../model/collections.ts';

export interface FunctionShape extends FunctionPlan {
  name: string;
  operands: Term[];
  /** The compiler made no code for it, as for an unused inline function, and marks only its extent. */
  isUnused: boolean;
}

export interface MappedFunction extends Pick<FunctionRecord, 'counters'> {
  shape: FunctionShape;
  /** The lines of the function, less those of any that lie inside it, such as lambdas. */
  lines: FunctionPlan['lines'];
}

export interface MappedProgram {
  encoding: Encoding;
  counterBytes: number;
  functions: MappedFunction[];
}

/** Gives a file's path in the report, or undefined if the file is left out. */
export type NameFile = (compiled: string) => string | undefined;

/** Programs share the functions of `--sources` and of libraries. Beside those, this many are kept. */
const MOST_SPARE_SHAPES = 1000;

function shapeOf(record: FunctionRecord, nameFile: NameFile): FunctionShape | undefined {
  const mapping = readMapping(record.mapping);
  const files = record.files();
  const used = new Set(mapping.fileOfView);
  const plan = planOf(
    mapping,
    files.map((file, index) => (used.has(index) && nameFile(file)) || ''),
  );
  const lines = plan?.lines.filter(({ file }) => file) ?? [];
  if (!plan || lines.length === 0) return undefined;
  return {
    body: plan.body,
    lines,
    branches: plan.branches.filter(({ file }) => file),
    name: record.name(),
    operands: mapping.operands,
    isUnused: plan.body.count === ZERO,
  };
}

/** The region of an outer function covers the lines of an inner one, which may never have run. */
function partLines(inFile: MappedFunction[]): void {
  const sorted = inFile.toSorted(
    ({ shape: { body: a } }, { shape: { body: b } }) => a.line - b.line || b.endLine - a.endLine,
  );
  let around: MappedFunction[] = [];
  for (const inner of sorted) {
    const { file, line: first, endLine: last, column } = inner.shape.body;
    around = around.filter(({ shape: { body } }) => body.endLine >= last);
    for (const outer of around) {
      const { body } = outer.shape;
      if (body.line === first && body.column === column) continue;
      outer.lines = outer.lines.filter(
        (one) => one.file !== file || one.line <= first || one.line > last,
      );
    }
    around.push(inner);
  }
}

export class ProgramReader {
  readonly #shapes = new Map<string, FunctionShape | undefined>();

  /** Gives undefined for a file with no mapping. Throws a `FormatError` for one that it cannot read. */
  read(bytes: Uint8Array, nameFile: NameFile): MappedProgram | undefined {
    const instrumented = readInstrumented(bytes);
    if (!instrumented) return undefined;
    if (this.#shapes.size > MOST_SPARE_SHAPES + 2 * instrumented.functions.length)
      this.#shapes.clear();
    const functions = instrumented.functions.flatMap((record) => {
      const shape = memo(this.#shapes, record.key, () => shapeOf(record, nameFile));
      return shape ? { shape, lines: shape.lines, counters: record.counters } : [];
    });
    for (const inFile of groupBy(functions, ({ shape }) => shape.body.file).values())
      partLines(inFile);
    return { ...instrumented, functions };
  }
}
