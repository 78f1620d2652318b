// Works out which of a function's terms give each line its count. The rules are those of llvm-cov.
import { groupBy } from '../../model/collections.ts';
import { ZERO, type Mapping, type Region, type Term } from './regions.ts';

/** Regions that cover the same text, as in a macro that is used twice, add up. */
type Sum = Term[];

export interface LinePlan {
  file: string;
  line: number;
  /** The line ran as often as the largest of these. */
  sums: Sum[];
}

export interface BranchPlan {
  /** Where the condition is, or the use of the macro that holds it. */
  file: string;
  line: number;
  /** Tells this way of this condition from the others on the line, on every tuple alike. */
  place: string;
  count: Term;
}

export interface FunctionPlan {
  /** The function's body. */
  body: Region & { file: string };
  lines: LinePlan[];
  branches: BranchPlan[];
}

const KIND_ORDER: Region['kind'][] = ['code', 'expansion', 'skipped', 'gap'];

const outerFirst = (a: Region, b: Region): number =>
  a.line - b.line ||
  a.column - b.column ||
  b.endLine - a.endLine ||
  b.endColumn - a.endColumn ||
  KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind);

const startOf = ({ line, column }: Region): string => `${line}:${column}`;

type Stretch = Region & { sum: Sum };

function stretchesOf(regions: Region[]): Stretch[] {
  const alike = groupBy(
    regions.toSorted(outerFirst),
    (region) => `${startOf(region)} ${region.endLine}:${region.endColumn}`,
  );
  return Array.from(alike.values(), (group) => ({
    ...group[0],
    sum: group.filter(({ kind }) => kind === group[0].kind).map(({ count }) => count),
  }));
}

function linesIn(file: string, regions: Region[]): LinePlan[] {
  const stretches = stretchesOf(regions);
  /** The innermost stretch that runs into each line from above. */
  const wrapping = new Map<number, Stretch>();
  for (const one of stretches)
    for (let line = one.line + 1; line <= one.endLine; line++) wrapping.set(line, one);
  // Of those that start at one place, only the innermost counts.
  const starts = [...new Map(stretches.map((one) => [startOf(one), one])).values()];
  const starting = groupBy(starts, ({ line }) => line);
  return [...new Set([...wrapping.keys(), ...starting.keys()])].flatMap((line) => {
    const [above, here = []] = [wrapping.get(line), starting.get(line)];
    const entered = here.filter(({ kind }) => kind !== 'gap' && kind !== 'skipped');
    const isSkipped = here[0]?.kind === 'skipped';
    const carried = above && above.kind !== 'skipped' ? [above] : [];
    if (entered.length === 0 && (isSkipped || carried.length === 0)) return [];
    return { file, line, sums: [...carried, ...entered].map(({ sum }) => sum) };
  });
}

function branchesIn(regions: Region[], fileOf: (region: Region) => string): BranchPlan[] {
  const useOfView = new Map(regions.map((region) => [region.expandedView, region]));
  const seen = new Map<string, number>();
  return regions.flatMap((branch) => {
    // A file with no name is left out, and so are the branches in its macros.
    if (branch.kind !== 'branch' || !fileOf(branch)) return [];
    const chain = [branch];
    for (let use; chain.length <= useOfView.size && (use = useOfView.get(chain[0]?.view));)
      chain.unshift(use);
    const [outermost = branch, ...inner] = chain;
    const start = [outermost.column, ...inner.map(startOf)].join('/');
    // The conditions in a macro's argument all start where the macro uses that.
    const earlier = seen.get(`${outermost.line} ${start}`) ?? 0;
    seen.set(`${outermost.line} ${start}`, earlier + 1);
    const place = `${start}#${earlier}`;
    const { line } = outermost;
    // A way that the compiler knows is never taken, as in `while (0)`, is no branch.
    return [branch.count, branch.falseCount].flatMap((count, way) =>
      count === ZERO ? [] : { file: fileOf(outermost), line, place: `${place}/${way}`, count },
    );
  });
}

/** Gives undefined for a function with no regions. */
export function planOf(
  { regions, fileOfView }: Mapping,
  files: string[],
): FunctionPlan | undefined {
  const fileOf = ({ view }: Region): string => files[fileOfView[view] ?? -1] ?? '';
  const [first] = regions;
  if (!first) return undefined;
  const byFile = groupBy(
    regions.filter(({ kind }) => kind !== 'branch'),
    fileOf,
  );
  return {
    body: { ...first, file: fileOf(first) },
    lines: [...byFile].flatMap(([file, own]) => linesIn(file, own)),
    branches: branchesIn(regions, fileOf),
  };
}
