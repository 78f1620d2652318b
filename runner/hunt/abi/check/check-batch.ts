import { writeFileSync } from 'node:fs';
import { readText } from '../../../host/files/files.ts';
import { packagePath } from '../../../host/package.ts';
import { chunksOf } from '../../../model/collections.ts';
import type { BuildFailure } from '../../../model/outcome.ts';
import { withProgram } from '../../../run/evaluate/with-program.ts';
import { buildRequestOf, type Crossing } from '../crossing.ts';
import type { Signature } from '../signatures/types.ts';
import { batchTextOf, type BatchText } from '../source/batch.ts';
import type { BatchFault, Fault, Pairing } from './fault.ts';
import { BatchProgram } from './program.ts';
import { explains, requireCompilersRoom } from './rejection.ts';

/** There is an entry for each signature, which is undefined if nothing is wrong with it. */
export type Faults = (Fault | undefined)[];

export interface BatchOptions {
  /** Compares the layouts, and makes no call. */
  isLayoutOnly?: boolean;
  /** These shorten the time limits of the settings. */
  longestMs?: { build?: number; run?: number };
  /** Further lines that both compilers must accept. */
  assertions?: string[];
  /** Hears of each failure that goes away when the signatures are taken apart. */
  onBatchFault?: (fault: BatchFault) => void;
}

/**
 * Once a compiler or a program has hung for the whole time limit, the search for the cause meets that
 * hang many more times. It then waits only this long.
 */
export const HANG_MS = 3000;
const FEW = 10;

const ALONE: Pairing[] = [
  { caller: 0, callee: 0 },
  { caller: 1, callee: 1 },
];
const CROSSED: Pairing[] = [
  { caller: 0, callee: 1 },
  { caller: 1, callee: 0 },
];

const partOf = (name: string): string => readText(packagePath(`toolchains/abi/${name}`));

function writeSources(folder: string, batch: BatchText, count: number, extra: string[]): string[] {
  const half = (side: string): string[] => [
    `#define SIDE(name) ${side}_##name`,
    partOf('side.h'),
    ...extra,
    batch.text,
  ];
  const counts = [`#define SIGNATURE_COUNT ${count}`, `#define FACT_COUNT ${batch.factCount}`];
  const texts = {
    'signatures.c': [...half('first'), ...counts, partOf('main.h')],
    'signatures.peer.c': half('second'),
  };
  return Object.entries(texts).map(([name, lines]) => {
    writeFileSync(`${folder}/${name}`, `${lines.join('\n')}\n`);
    return `${folder}/${name}`;
  });
}

/** A signature gets only its first fault, and one compiler's own comes before any disagreement. */
async function faultsIn(
  program: BatchProgram,
  { factNumbers, factCount }: BatchText,
  signatures: Signature[],
  { isLayoutOnly, onBatchFault }: BatchOptions,
): Promise<Faults> {
  const faults: Faults = factNumbers.map(() => undefined);
  async function call(pairings: Pairing[]): Promise<void> {
    for (const pairing of isLayoutOnly ? [] : pairings) {
      const sound = faults.flatMap((fault, at) => (fault ? [] : at));
      const { alone, afterOthers } = await program.call(pairing, sound);
      for (const [at, symptom] of alone) faults[at] = { kind: 'call', ...pairing, symptom };
      for (const [at, symptom] of afterOthers) {
        const [signature, count] = [signatures[at], sound.length];
        if (signature)
          onBatchFault?.({ signature, count, fault: { kind: 'call', ...pairing, symptom } });
      }
    }
  }
  const layouts = await program.layouts(factCount);
  await call(ALONE);
  for (const [at, numbers] of factNumbers.entries()) {
    const answers = numbers.flatMap((number) => layouts.slice(number, number + 1));
    const fact = answers.findIndex(([first, second]) => first !== second);
    const values = answers[fact];
    if (values) faults[at] ??= { kind: 'layout', fact, values };
  }
  await call(CROSSED);
  return faults;
}

/** Builds one program for all the signatures, and runs it. */
export async function checkTogether(
  crossing: Crossing,
  signatures: Signature[],
  options: BatchOptions = {},
): Promise<Faults | BuildFailure> {
  const { isLayoutOnly, longestMs, assertions = [] } = options;
  const { engine } = crossing;
  return engine.workspace.withFolder(async (folder) => {
    const batch = batchTextOf(signatures, !isLayoutOnly);
    const files = writeSources(folder, batch, signatures.length, assertions);
    const build = await engine.builder.plan(buildRequestOf(crossing, files, longestMs?.build));
    await build.prepare();
    return withProgram<Faults | BuildFailure>(engine, build, (built) => {
      if (built.kind === 'not-built') {
        requireCompilersRoom(built);
        return built;
      }
      const program = new BatchProgram(crossing, built, longestMs?.run);
      return faultsIn(program, batch, signatures, options);
    });
  });
}

/** Checks the signatures together. If they do not build, it divides them until it knows which. */
export async function checkBatch(
  crossing: Crossing,
  signatures: Signature[],
  options: BatchOptions = {},
): Promise<Faults> {
  const checked = await checkTogether(crossing, signatures, options);
  if (Array.isArray(checked)) return checked;
  const fault: Fault = { kind: 'build', failure: checked };
  const [signature, second] = signatures;
  if (!signature || !second) return [fault];
  // After an overrun, what matters is how often it must be waited out, and not the number of builds.
  const size = !checked.hasOverrun
    ? Math.ceil(signatures.length / 2)
    : signatures.length > FEW
      ? FEW
      : 1;
  const next = checked.hasOverrun
    ? { ...options, longestMs: { ...options.longestMs, build: HANG_MS } }
    : options;
  const parts = chunksOf(signatures, size).map((part) => checkBatch(crossing, part, next));
  const faults = (await Promise.all(parts)).flat();
  const isExplained = faults.some((one) => one?.kind === 'build' && explains(one.failure, checked));
  // A sound build can miss the shortened limit. The overrun that led to that limit still counts.
  const wasHurried = checked.hasOverrun && options.longestMs?.build !== undefined;
  if (!isExplained && !wasHurried)
    options.onBatchFault?.({ signature, fault, count: signatures.length });
  return faults;
}
