// Checks one variant's share of the signatures, and gives its results.
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { now } from '../../host/process/clock.ts';
import type { Slots } from '../../host/process/slots.ts';
import { judgeSkip } from '../../judge/verdict.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Result, Verdict } from '../../model/result.ts';
import type { Variant } from '../../model/variant.ts';
import { resultWithoutDetails } from '../../run/evaluate/result.ts';
import { FINDINGS_FOLDER } from '../../sources/cases/abi-findings.ts';
import type { KnownFailures } from '../../sources/rules/known-failures.ts';
import type { Selected } from '../../sources/rules/selected.ts';
import { checkBatch } from './check/check-batch.ts';
import { loneSideOf, type BatchFault, type Faulty } from './check/fault.ts';
import { findLacks, type Lack } from './check/lacks.ts';
import { isOrdinaryRejection } from './check/rejection.ts';
import type { Crossing } from './crossing.ts';
import { findingsOf, resultOfFinding } from './findings/finding.ts';
import { pairlessResultsOf } from './findings/pairless.ts';
import { shrinkAll } from './shrink.ts';
import { FEATURES, withoutFeatures } from './signatures/features.ts';
import { generateSignature } from './signatures/generate.ts';

/** The signatures with the numbers from `first` to `last`. They make one program and one result. */
export interface Block {
  id: string;
  first: number;
  last: number;
}

export interface VariantHunt {
  /** There is one for each block, whatever is found. */
  planned: Result[];
  leftOut: Result[];
  findings: [Selected, Result][];
}

export interface HuntContext {
  known: KnownFailures;
  /** Hears of each block in which all agree. Its result stands even if the run is then stopped. */
  onAgreed: (result: Result) => void;
  /** The folder for the findings' files. */
  folder: string;
  /** Limits the blocks that are under way, so that a long run does not hold all its sources at once. */
  blockSlots: Slots;
  onChecked: (signatures: number, failures: number) => void;
  onShrunk: (failures: number) => void;
}

/** Makes a result that has no case behind it. */
export const caselessResult = (
  { root, out }: Settings,
  { tuple, name }: Variant,
  id: string,
  verdict: Verdict,
): Result => ({
  ...resultWithoutDetails(
    { case: id, tuple: tuple.name, variant: name },
    verdict,
    path.relative(root, path.join(out, FINDINGS_FOLDER)),
  ),
  unable: verdict.status === 'skip' || undefined,
});

function leftOutResult({ engine, variant, labels }: Crossing, lack: Lack): Result {
  const { word, title } = FEATURES[lack.feature];
  const side = loneSideOf({ kind: 'build', failure: lack.failure });
  const who = side === undefined ? 'the link' : labels[side];
  const verdict = judgeSkip(`left out ${title}, which ${who} lacks: ${lack.failure.summary}`);
  return caselessResult(engine.settings, variant, `${FINDINGS_FOLDER}/left-out/${word}`, verdict);
}

export async function huntOn(
  crossing: Crossing,
  blocks: Block[],
  { known, folder, blockSlots, onAgreed, onChecked, onShrunk }: HuntContext,
): Promise<VariantHunt> {
  const { engine, variant } = crossing;
  const { settings } = engine;
  const batchFaults: BatchFault[] = [];
  const lacks = await findLacks(crossing, (fault) => batchFaults.push(fault));
  const lacking = lacks.map(({ feature }) => feature);

  async function checkBlock({ id, first, last }: Block): Promise<[Result, Faulty[]]> {
    if (engine.workspace.isCancelled) throw new Cancelled();
    const startedAt = now();
    const signatures = Array.from({ length: last - first + 1 }, (_, at) =>
      withoutFeatures(generateSignature(settings.seed, first + at), lacking),
    );
    const together: BatchFault[] = [];
    const faults = await checkBatch(crossing, signatures, {
      onBatchFault: (fault) => together.push(fault),
    });
    batchFaults.push(...together);
    const failures = signatures.flatMap((signature, at) => {
      const fault = faults[at];
      return fault ? { signature, fault } : [];
    });
    onChecked(signatures.length, failures.length);
    const agreed = `${signatures.length - failures.length} of ${signatures.length} agree`;
    const remarks = [
      ...(failures.length > 0 ? ['the findings have the others'] : []),
      ...(together.length > 0 ? ['as one batch they fail, which is a finding'] : []),
    ];
    const message = [agreed, ...remarks].join('; ');
    const result = {
      ...caselessResult(settings, variant, id, { status: 'pass', message }),
      durationMs: Math.round(now() - startedAt),
    };
    if (remarks.length === 0) onAgreed(result);
    return [result, failures];
  }

  const checked = await Promise.all(
    blocks.map((block) => blockSlots.use('run', () => checkBlock(block))),
  );
  const failures = checked.flatMap(([, own]) => own);
  const shrunk = await shrinkAll(
    failures,
    (signatures, options) => checkBatch(crossing, signatures, options),
    settings.jobs,
  );
  onShrunk(failures.length);
  const isRefused = ({ failure }: Lack): boolean => isOrdinaryRejection(failure);
  const broken = lacks.filter((lack) => !isRefused(lack));
  const paired = await Promise.all(
    findingsOf(crossing, shrunk).map((one) => resultOfFinding(crossing, one, folder, known)),
  );
  return {
    planned: checked.map(([result]) => result),
    leftOut: lacks.filter(isRefused).map((lack) => leftOutResult(crossing, lack)),
    findings: [...pairlessResultsOf(crossing, broken, batchFaults, known), ...paired],
  };
}
