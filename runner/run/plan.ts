import { memo, unique } from '../model/collections.ts';
import type { Shard } from '../model/report.ts';
import type { Variant } from '../model/variant.ts';
import type { SourceContext } from '../sources/context.ts';
import { isRunnable, type Job } from '../sources/job.ts';
import type { Selected } from '../sources/rules/selected.ts';
import type { Listing, PlannedJobs } from '../sources/source.ts';
import { selectTests, type Selection } from './select.ts';
import { inShardOrder, recordShard } from './shard.ts';
import { absentVotersOf } from './update/update.ts';
import { variantInfoOf } from './variant-info.ts';

export interface Plan extends PlannedJobs, Pick<Selection, 'source' | 'idsFor'> {
  /**
   * The jobs with expected output that `--failed` or `--shard` left out. `--update` runs them
   * before it rewrites a file that they share. Without `--update`, the list is empty.
   */
  leftOutJobs: Job[];
  shard: Shard | undefined;
  /** Completes the shard's record with the files that the run has turned out to read. */
  shardAfterRun: () => Shard | undefined;
}

/** Selects the tests and makes their jobs, so that any error in the tools or flags shows before one runs. */
export async function planRun(
  context: SourceContext,
  given?: Selection,
  startAhead?: (jobs: Job[]) => void,
): Promise<Plan> {
  const { settings } = context;
  // A job that has had a head start is the plan's too.
  const planned = new Map<Variant, Map<string, Promise<Job>>>();
  function planAmong({ listings, roleOf }: Selection, some: Selected[]): Promise<Job[]> {
    const listingOf = new Map(listings.map((listing) => [listing.variant, listing]));
    const plan = async (one: Selected): Promise<Job> =>
      Object.assign(await (listingOf.get(one.variant) as Listing).jobFor(one), roleOf(one));
    return Promise.all(
      some.map((one) =>
        memo(
          memo(planned, one.variant, () => new Map<string, Promise<Job>>()),
          one.key.case,
          () => plan(one),
        ),
      ),
    );
  }
  // An error comes up again when the whole run is planned.
  const onEarly =
    startAhead &&
    ((part: Selection) => void planAmong(part, part.selected).then(startAhead, () => {}));
  const selection = given ?? (await selectTests(context, onEarly));
  const { source, listings, selected, wanted, leftOut, idsFor } = selection;
  const planAll = (some: Selected[]): Promise<Job[]> => planAmong(selection, some);

  const jobs = await planAll(selected);
  await source.vet?.(jobs, leftOut);
  const suites = await Promise.all(
    listings.map(async ({ variant, toolchain, notFound = [] }) => {
      const own = jobs.filter(isRunnable).filter((job) => job.variant === variant);
      const used = toolchain ? [toolchain] : unique(own.map((job) => job.toolchain));
      const info = await variantInfoOf(
        context,
        variant,
        used,
        own.map((job) => job.test.sources.peerCc).find(Boolean),
      );
      return notFound.length > 0 ? { ...info, notFound } : info;
    }),
  );
  const leftOutJobs = await planAll(settings.update ? absentVotersOf(selection, context) : []);
  const inputs =
    settings.shard && (await source.describeForShards(await planAll(inShardOrder(wanted))));
  const shard = inputs && recordShard(settings, wanted, inputs);
  const filesRead = (): string[] => listings.flatMap((listing) => listing.filesRead?.() ?? []);
  const own = { suites, jobs, filesRead };
  const shardAfterRun = (): Shard | undefined => shard && { ...shard, ...inputs.afterRun(own) };
  return { ...own, source, idsFor, leftOutJobs, shard, shardAfterRun };
}
