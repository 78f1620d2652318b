// Checks one variant's share of the signatures, and gives its results.
import path from 'node:path';
import { FINDINGS_FOLDER } from '../../discover/abi-findings.ts';
import type { KnownFailures } from '../../discover/known/known-failures.ts';
import { now } from '../../host/process/clock.ts';
import type { Slots } from '../../host/process/slots.ts';
import { judgeSkip } from '../../judge/verdict.ts';
import type { Verdict } from '../../judge/ending.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Result } from '../../model/result.ts';
import type { Settings } from '../../model/settings.ts';
import type { Variant } from '../../model/variant.ts';
import type { Job } from '../../plan/job.ts';
import { checkBatch } from './check/check-batch.ts';
import type { Faulty } from './check/fault.ts';
import { findLacks, type Lack } from './check/lacks.ts';
import type { Crossing } from './crossing.ts';
import { findingsOf, resultOfFinding } from './findings/finding.ts';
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
  findings: [Job, Result][];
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
  case: id,
  tuple: tuple.name,
  variant: name,
  ...verdict,
  durationMs: 0,
  exitCode: null,
  signal: null,
  location: null,
  threads: [],
  file: path.relative(root, path.join(out, FINDINGS_FOLDER)),
  unable: verdict.status === 'skip' || undefined,
});

function leftOutResult({ engine, variant, labels }: Crossing, lack: Lack): Result {
  const { word, title } = FEATURES[lack.feature];
  const who = lack.side === undefined ? 'the link' : labels[lack.side];
  const verdict = judgeSkip(`left out ${title}, which ${who} lacks: ${lack.reason}`);
  return caselessResult(engine.settings, variant, `${FINDINGS_FOLDER}/left-out/${word}`, verdict);
}

export async function huntOn(
  crossing: Crossing,
  blocks: Block[],
  { known, folder, blockSlots, onAgreed, onChecked, onShrunk }: HuntContext,
): Promise<VariantHunt> {
  const { engine, variant } = crossing;
  const { settings } = engine;
  const lacks = await findLacks(crossing);
  const lacking = lacks.map(({ feature }) => feature);

  async function checkBlock({ id, first, last }: Block): Promise<[Result, Faulty[]]> {
    if (engine.workspace.isCancelled) throw new Cancelled();
    const startedAt = now();
    const signatures = Array.from({ length: last - first + 1 }, (_, at) =>
      withoutFeatures(generateSignature(settings.seed, first + at), lacking),
    );
    const faults = await checkBatch(crossing, signatures);
    const failures = signatures.flatMap((signature, at) => {
      const fault = faults[at];
      return fault ? { signature, fault } : [];
    });
    onChecked(signatures.length, failures.length);
    const agreed = `${signatures.length - failures.length} of ${signatures.length} agree`;
    const message = failures.length === 0 ? agreed : `${agreed}; the findings have the others`;
    const result = {
      ...caselessResult(settings, variant, id, { status: 'pass', message }),
      durationMs: Math.round(now() - startedAt),
    };
    if (failures.length === 0) onAgreed(result);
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
  return {
    planned: checked.map(([result]) => result),
    leftOut: lacks.map((lack) => leftOutResult(crossing, lack)),
    findings: await Promise.all(
      findingsOf(crossing, shrunk).map((one) => resultOfFinding(crossing, one, folder, known)),
    ),
  };
}
