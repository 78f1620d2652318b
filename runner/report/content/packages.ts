import { unique } from '../../model/collections.ts';
import type { PackageVersions } from '../../model/report.ts';
import { compareText } from '../../model/text/words.ts';

export interface PackageChange {
  name: string;
  /** It is undefined on the side that lacks the package. */
  before: string | undefined;
  after: string | undefined;
}

/** Lists the packages whose versions differ between two sysroots, or that only one of them has. */
export function packageChanges(
  old: PackageVersions | undefined,
  now: PackageVersions | undefined,
): PackageChange[] {
  const [before, after] = [old, now].map((one) => new Map(Object.entries(one?.versions ?? {})));
  return unique([...(before?.keys() ?? []), ...(after?.keys() ?? [])])
    .toSorted(compareText)
    .map((name) => ({ name, before: before?.get(name), after: after?.get(name) }))
    .filter((change) => change.before !== change.after);
}

export const describePackageChange = ({ name, before, after }: PackageChange): string =>
  `${name}: ${before ?? 'absent'} -> ${after ?? 'absent'}`;
