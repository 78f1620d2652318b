// A whole run of `kit-rt abi`.
import path from 'node:path';
import type { AbiSettings } from '../../config/settings.ts';
import { VERSION } from '../../host/package.ts';
import { Slots } from '../../host/process/slots.ts';
import { explainIfNoRoom } from '../../host/process/workspace.ts';
import { judgeCancelled, judgeError, judgeSkip } from '../../judge/verdict.ts';
import { unique } from '../../model/collections.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import type { Report, RunInfo, Shard } from '../../model/report.ts';
import type { Result, ResultKey, Verdict } from '../../model/result.ts';
import type { Variant } from '../../model/variant.ts';
import { withEngine, type EngineOptions } from '../../run/engine.ts';
import { updateKnown } from '../../run/known/update-known.ts';
import { RunRecord, unlessCancelled } from '../../run/run-record.ts';
import { recordShard, shareOf } from '../../run/shard.ts';
import { variantInfoOf } from '../../run/variant-info.ts';
import { FINDINGS_FOLDER } from '../../sources/cases/abi-findings.ts';
import { placeRemover } from '../../sources/places.ts';
import { KnownFailures } from '../../sources/rules/known-failures.ts';
import { levelWarnings, variantsOf, vocabularyOf } from '../../sources/rules/variants.ts';
import { crossingFor, withDriverFirst, type AbiEngine, type Crossing } from './crossing.ts';
import { removeOldFindings } from './findings/pair-files.ts';
import {
  caselessResult,
  huntOn,
  type Block,
  type HuntContext,
  type VariantHunt,
} from './hunt-variant.ts';

const BLOCK_SIZE = 100;

/** One variant with this shard's blocks. `crossing` is a reason if the variant cannot run. */
interface Share {
  variant: Variant;
  crossing: Crossing | string;
  blocks: Block[];
}

function blocksOf({ count }: AbiSettings): Block[] {
  const padded = (number: number): string => `${number}`.padStart(`${count}`.length, '0');
  return Array.from({ length: Math.ceil(count / BLOCK_SIZE) }, (_, at) => {
    const [first, last] = [at * BLOCK_SIZE + 1, Math.min(count, (at + 1) * BLOCK_SIZE)];
    return { first, last, id: `${FINDINGS_FOLDER}/checked/${padded(first)}-${padded(last)}` };
  });
}

/** A block on one variant, as it is dealt to shards. */
const dealtBlocks = (settings: AbiSettings): { key: ResultKey; block: Block }[] =>
  variantsOf(settings).flatMap(({ tuple, name }) =>
    blocksOf(settings).map((block) => ({
      key: { case: block.id, tuple: tuple.name, variant: name },
      block,
    })),
  );

async function sharesOf(engine: AbiEngine): Promise<Share[]> {
  const { settings } = engine;
  const variants = variantsOf(settings);
  const mine = [...shareOf(new Set(dealtBlocks(settings)), settings.shard).running];
  const shares = await Promise.all(
    variants.map(async (variant) => {
      const own = mine.filter(
        ({ key }) => key.tuple === variant.tuple.name && key.variant === variant.name,
      );
      return {
        variant,
        blocks: own.map(({ block }) => block),
        crossing: await crossingFor(engine, variant),
      };
    }),
  );
  const reasons = shares.flatMap(({ crossing }) => (typeof crossing === 'string' ? crossing : []));
  if (reasons.length < shares.length) return shares;
  // The reason for a tuple with its own command and two more compilers already says what to do.
  const hasThree = settings.ccs.length > 0 && variants.every(({ tuple }) => tuple.own?.compile);
  const fix = hasThree ? '' : ' Choose a --tuple that both compilers target.';
  throw new UserError(`nothing can run: ${unique(reasons).join('; ')}.${fix}`);
}

const shardOf = (settings: AbiSettings): Shard | undefined =>
  recordShard(settings, dealtBlocks(settings), {
    parts: [VERSION, settings.seed, settings.count],
    withoutPlaces: placeRemover(settings.root, []),
  });

function progressOf(
  { showProgress }: AbiEngine,
  shares: Share[],
): Pick<HuntContext, 'onChecked' | 'onShrunk'> {
  const total = shares
    .flatMap(({ crossing, blocks }) => (typeof crossing === 'string' ? [] : blocks))
    .reduce((sum, { first, last }) => sum + last - first + 1, 0);
  let [checked, shrinking] = [0, 0];
  const change = (signatures: number, failures: number): void => {
    checked += signatures;
    shrinking += failures;
    const more = shrinking > 0 ? `, ${shrinking} to shrink` : '';
    showProgress(`checked ${checked} of ${total} signatures${more}`);
  };
  change(0, 0);
  return { onChecked: change, onShrunk: (failures) => change(0, -failures) };
}

/** A variant that cannot be checked gives that verdict for each block, and the others go on. */
async function huntShare(
  engine: AbiEngine,
  share: Share,
  context: Omit<HuntContext, 'onAgreed'>,
): Promise<VariantHunt> {
  const { variant, crossing, blocks } = share;
  const agreed = new Map<string, Result>();
  const onAgreed = (result: Result): void => void agreed.set(result.case, result);
  const unchecked = (verdict: Verdict): VariantHunt => ({
    planned: blocks.map(
      ({ id }) => agreed.get(id) ?? caselessResult(engine.settings, variant, id, verdict),
    ),
    leftOut: [],
    findings: [],
  });
  if (typeof crossing === 'string') return unchecked(judgeSkip(crossing));
  if (blocks.length === 0) return { planned: [], leftOut: [], findings: [] };
  try {
    return await huntOn(crossing, blocks, { ...context, onAgreed });
  } catch (thrown) {
    const error = explainIfNoRoom(thrown);
    if (error instanceof Cancelled) return unchecked(judgeCancelled('the run was stopped'));
    if (error instanceof UserError) return unchecked(judgeError(error.message));
    throw error;
  }
}

async function resultsOf(engine: AbiEngine, shares: Share[]): Promise<Result[]> {
  const { settings, workspace } = engine;
  const context: Omit<HuntContext, 'onAgreed'> = {
    known: new KnownFailures(settings, vocabularyOf(settings)),
    folder: settings.mayWriteOut ? path.join(settings.out, FINDINGS_FOLDER) : workspace.newFolder(),
    blockSlots: new Slots(settings.jobs + 1),
    ...progressOf(engine, shares),
  };
  const hunts = await Promise.all(shares.map((share) => huntShare(engine, share, context)));
  const findings = new Map(hunts.flatMap((hunt) => hunt.findings));
  if (settings.updateKnown && settings.known !== undefined && !workspace.isCancelled) {
    const ids = Array.from(findings.keys(), ({ test }) => test.id);
    for (const [job, result] of await updateKnown(engine, settings.known, () => ids, [...findings]))
      findings.set(job, result);
  }
  // No plan can list these, and several shards may come upon the same one.
  const unplanned = [...hunts.flatMap(({ leftOut }) => leftOut), ...findings.values()];
  return [
    ...hunts.flatMap(({ planned }) => planned),
    ...unplanned.map((result) => (settings.shard ? { ...result, borrowed: true } : result)),
  ];
}

/**
 * Crosses two compilers on generated signatures. What it finds is not known in advance, so the
 * reporter hears of the results only when all are there.
 */
export async function runAbi(
  settings: AbiSettings,
  options: EngineOptions & { reporter: Reporter },
): Promise<Report> {
  const { reporter, signal, showProgress } = options;
  const record = new RunRecord();
  if (settings.mayWriteOut) removeOldFindings(settings.out);
  let info: Pick<RunInfo, 'suites' | 'shard'> = { suites: [] };
  const hunting = withEngine(settings, options, async (opened) => {
    const engine = await withDriverFirst({ ...opened, settings });
    for (const warning of levelWarnings(settings)) engine.warn(warning);
    const shares = await sharesOf(engine);
    const suites = shares.map(({ variant, crossing }) =>
      typeof crossing === 'string'
        ? variantInfoOf(engine, variant, [])
        : variantInfoOf(engine, variant, [crossing.toolchain], engine.settings.peerCc),
    );
    info = { suites: await Promise.all(suites), shard: shardOf(engine.settings) };
    return resultsOf(engine, shares);
  });
  const results = (await unlessCancelled(hunting).finally(() => showProgress?.(undefined))) ?? [];

  await reporter(record.start(info, results.length));
  for (const result of results) await reporter({ type: 'case-finished', result });
  const report = record.finish({ complete: !signal?.aborted, results });
  await reporter({ type: 'run-finished', report });
  return report;
}
