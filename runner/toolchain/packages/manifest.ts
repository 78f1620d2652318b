// What `setup` has recorded of a sysroot of packages.
import { writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { isFile, readText } from '../../host/files/files.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import type { PackageVersions } from '../../model/report.ts';
import { joinWords } from '../../model/text/words.ts';
import { libraryFolderOf, whyNoLibc, type Tuple, type TuplePackages } from '../../model/tuple.ts';
import { whyNoRelease } from './releases.ts';

const manifestSchema = v.object({
  release: v.string(),
  versions: v.record(v.string(), v.string()),
});

const manifestIn = (folder: string): string => `${folder}/manifest.json`;

export const writeManifest = (folder: string, manifest: PackageVersions): void =>
  writeFileSync(manifestIn(folder), `${JSON.stringify(manifest, undefined, 2)}\n`);

/** Gives undefined if the tuple has no packages, or if they have yet to be fetched. */
export function fetchedVersionsOf(tuple: Tuple): PackageVersions | undefined {
  const { packages } = tuple;
  if (!packages || !isFile(`${packages.root}/${libraryFolderOf(tuple)}/libc.so`)) return undefined;
  return unlessThrown(() =>
    v.parse(manifestSchema, JSON.parse(readText(manifestIn(packages.folder)))),
  );
}

export const awaitsPackages = (tuple: Tuple): boolean =>
  tuple.packages !== undefined &&
  !whyNoLibc(tuple) &&
  !whyNoRelease(tuple) &&
  !fetchedVersionsOf(tuple);

/** The flags that choose this sysroot in any folder, whatever the config there says. */
export const packageFlagsOf = (
  packages: Pick<TuplePackages, 'names' | 'release'> | undefined,
): string[] => [
  ...(packages?.names.length ? ['--packages', packages.names.join(',')] : []),
  ...(packages?.release ? ['--packages-release', packages.release] : []),
];

/** Throws if the tuple's packages have yet to be fetched. `others` are the rest of the run's tuples. */
export function requirePackages(tuple: Tuple, others: Tuple[] = []): void {
  if (!awaitsPackages(tuple)) return;
  const names = (others.includes(tuple) ? others.filter(awaitsPackages) : [tuple]).map(
    ({ name }) => name,
  );
  const command = ['setup', '--tuple', names.join(','), ...packageFlagsOf(tuple.packages)];
  throw new UserError(
    `the packages for ${names.join(', ')} have not been fetched. Run "kit-rt ${joinWords(command)}", which needs no root for them.`,
  );
}
