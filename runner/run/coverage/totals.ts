import { countersOf } from '../../binary/coverage/records.ts';
import { termEvaluator, type Term } from '../../binary/coverage/regions.ts';
import { memo } from '../../model/collections.ts';
import { addCount, noCounts, type FileCounts } from '../../model/coverage.ts';
import { functionBodiesIn } from '../../model/text/c-bodies.ts';
import type { FunctionShape, MappedFunction, MappedProgram } from './programs.ts';

const functionKeyOf = ({ body, name }: FunctionShape): string =>
  `${body.line}:${body.column} ${name}`;

/**
 * What has run on one tuple. Each run's counts become lines before they are added, since two programs
 * may have different code under one name, and so that shards add up to the whole.
 */
export class TupleTotals {
  readonly #files = new Map<string, FileCounts>();
  readonly #known = new WeakSet<FunctionShape>();
  /** By file, the first and last line of each function for which no code was made. */
  readonly #unused = new Map<string, Map<number, number>>();

  get files(): Iterable<string> {
    return this.#files.keys();
  }

  /** Notes the program's code as compiled, and adds each copy of its counters. */
  add({ functions, encoding }: MappedProgram, sections: Uint8Array[]): void {
    for (const one of functions) {
      if (!this.#known.has(one.shape)) this.#noteCompiled(one);
      for (const section of sections) {
        const counters = countersOf(one, section, encoding);
        if (counters.some(Boolean)) this.#count(one, termEvaluator(one.shape.operands, counters));
      }
    }
  }

  countsOf(file: string, source: string): FileCounts | undefined {
    const [counts, unused] = [this.#files.get(file), this.#unused.get(file)];
    // The region of a file that is included inside a function ends after its last line.
    delete counts?.lines[source.replace(/\n$/, '').split('\n').length + 1];
    if (!counts || !unused) return counts;
    // The extent of an unused function takes in its comments, and both sides of its `#if`s.
    const code = functionBodiesIn(source).flat();
    for (const [first, last] of unused)
      for (const { line, isConditional } of code)
        if (line >= first && line <= last && !isConditional) addCount(counts.lines, line, 0);
    return counts;
  }

  #in(file: string): FileCounts {
    return memo(this.#files, file, noCounts);
  }

  #noteCompiled(one: MappedFunction): void {
    const { shape } = one;
    const { file, line, endLine } = shape.body;
    this.#known.add(shape);
    if (!shape.isUnused) return this.#count(one, () => 0);
    if (!file) return;
    addCount(this.#in(file).functions, functionKeyOf(shape), 0);
    memo(this.#unused, file, () => new Map<number, number>()).set(line, endLine);
  }

  #count({ shape, lines }: MappedFunction, evaluate: (term: Term) => number): void {
    // A fork, or a second return from `setjmp`, leaves a function more often than it has entered it.
    const countOf = (term: Term): number => Math.max(0, evaluate(term));
    const total = (sum: Term[]): number => sum.reduce((all, term) => all + countOf(term), 0);
    const { body, branches } = shape;
    if (body.file)
      addCount(this.#in(body.file).functions, functionKeyOf(shape), countOf(body.count));
    for (const { file, line, sums } of lines)
      addCount(this.#in(file).lines, line, Math.max(...sums.map(total)));
    for (const { file, line, place, count } of branches)
      addCount(this.#in(file).branches, `${line} ${place}`, countOf(count));
  }
}
