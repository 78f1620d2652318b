import { groupBy, unique, type Group } from '../../model/collections.ts';
import type { Report, Shard } from '../../model/report.ts';
import { suiteName } from '../content/table.ts';
import { plural } from '../text.ts';

/** One results folder that goes into a merge. */
export interface MergeInput {
  name: string;
  report: Report;
}

/** One entry of `kit-rt matrix`. */
export interface MatrixJob {
  tuple: string;
  shard?: string;
}

type ShardInput = MergeInput & { shard: Shard };

/** The shards of one plan. */
type ShardSet = Group<ShardInput>;

const MAX_NAMED = 256;

const fraction = ({ index, count }: Shard): string => `${index}/${count}`;
const tuplesOf = ({ report }: MergeInput): string[] =>
  unique(report.suites.map((suite) => suite.tuple));
const shardName = (shard: string, tuples: string[]): string =>
  `shard ${shard}${tuples.length > 0 ? ` of ${tuples.join(', ')}` : ''}`;

/** Names an input, as in `shard 2/4 of rv64 (artifacts/b)`, or by its folder if it is unsharded. */
export const describePart = (input: MergeInput): string =>
  input.report.shard
    ? `${shardName(fraction(input.report.shard), tuplesOf(input))} (${input.name})`
    : input.name;

function sharesSuite([a]: ShardSet, [b]: ShardSet): boolean {
  const names = a.report.suites.map(suiteName);
  return b.report.suites.some((suite) => names.includes(suiteName(suite)));
}

/** A file of the project that the two shards saw with different content, if there is one. */
function differingFile(a: Shard, b: Shard): string | undefined {
  // Files such as libraries are specific to a tuple, so they may differ between plans. Only the
  // sources are compared across plans.
  const kind = a.plan === b.plan ? 'otherInputs' : 'sources';
  const others = new Map(Object.entries(b[kind] ?? {}));
  return Object.entries(a[kind] ?? {}).find(
    ([file, hash]) => (others.get(file) ?? hash) !== hash,
  )?.[0];
}

function foreignProblem(input: ShardInput, owner: ShardInput): string {
  const file = differingFile(input.shard, owner.shard);
  const why =
    file === undefined && input.shard.count !== owner.shard.count
      ? `is one of ${input.shard.count} shards, not of ${owner.shard.count}`
      : `ran other cases, sources or options${file === undefined ? '' : ` (${file} differs)`}`;
  return `${describePart(input)} is foreign: beside ${describePart(owner)} it ${why}. Its results are left out.`;
}

function gapsIn(set: ShardSet): string[] {
  const [first] = set;
  const { count, planned } = first.shard;
  const present = new Set(set.map(({ shard }) => shard.index));
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < MAX_NAMED; index++) {
    if (!present.has(index))
      missing.push(`${shardName(`${index}/${count}`, tuplesOf(first))} is missing`);
  }
  if (missing.length > 0 || set.some(({ report }) => !report.complete)) return missing;
  const held = set.reduce(
    (sum, { report }) =>
      sum + report.results.filter(({ borrowed }) => !borrowed).length + (report.unchanged ?? 0),
    0,
  );
  if (held === planned) return [];
  const names = set.map(({ name }) => name).join(', ');
  return [
    `a shard is damaged: ${names} hold ${plural(held, 'result')}, and their plan has ${planned}`,
  ];
}

/**
 * Keeps the inputs that make up one run, and reports each shard that is missing, duplicated or from
 * a different run.
 */
export function checkShards(
  inputs: MergeInput[],
  jobs: MatrixJob[],
): { kept: MergeInput[]; problems: string[] } {
  const sharded = inputs.flatMap((input) =>
    input.report.shard ? { ...input, shard: input.report.shard } : [],
  );
  const plans = [...groupBy(sharded, ({ shard }) => `${shard.count} ${shard.plan}`).values()];
  // If two plans cover the same variant, the plan with more of its shards present is kept.
  const size = (set: ShardSet): number => unique(set.map(({ shard }) => shard.index)).length;
  plans.sort((a, b) => size(b) - size(a) || a[0].shard.count - b[0].shard.count);

  const problems: string[] = [];
  const sets: ShardSet[] = [];
  for (const plan of plans) {
    const owner = sets.find(
      (set) => sharesSuite(set, plan) || differingFile(set[0].shard, plan[0].shard) !== undefined,
    );
    if (owner) {
      problems.push(...plan.map((input) => foreignProblem(input, owner[0])));
      continue;
    }
    const set: ShardSet = [plan[0]];
    for (const input of plan.slice(1)) {
      const twin = set.find(({ shard }) => shard.index === input.shard.index);
      const conflicting = set.find(({ shard }) => differingFile(shard, input.shard) !== undefined);
      if (twin)
        problems.push(
          `${describePart(twin)} is doubled: ${input.name} holds it too, and is left out`,
        );
      else if (conflicting) problems.push(foreignProblem(input, conflicting));
      else set.push(input);
    }
    sets.push(set);
    problems.push(...gapsIn(set));
  }

  const accepted = new Set(sets.flat().map(({ report }) => report));
  const kept = inputs.filter(({ report }) => !report.shard || accepted.has(report));
  return { kept, problems: unique([...problems, ...absentJobs(kept, jobs)]) };
}

function absentJobs(inputs: MergeInput[], jobs: MatrixJob[]): string[] {
  const done = new Set(
    inputs.flatMap((input) => {
      const shard = input.report.shard ? fraction(input.report.shard) : '1/1';
      return tuplesOf(input).map((tuple) => `${tuple} ${shard}`);
    }),
  );
  return jobs
    .filter(({ tuple, shard = '1/1' }) => !done.has(`${tuple} ${shard}`))
    .map(({ tuple, shard = '1/1' }) => `${shardName(shard, [tuple])} is missing`);
}
