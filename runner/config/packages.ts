import { digestOf } from '../host/cache/digest.ts';
import { sysrootsFolder } from '../host/user-packages.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { hasOwnLibraries, type Tuple } from '../model/tuple.ts';

const MOST_PACKAGES = 1000;

/** The order and the letter case of the names must not change which sysroot they stand for. */
export function readPackageNames(items: string[]): string[] {
  const names = unique(items.flatMap((item) => item.toLowerCase().split(/[,\s]+/))).filter(Boolean);
  if (names.length > MOST_PACKAGES)
    throw new UserError(
      `there are more than ${MOST_PACKAGES} packages. Name only those that the project itself uses.`,
    );
  const wrong = names.find((name) => !/^[a-z\d][a-z\d+.-]{1,199}$/.test(name));
  if (wrong === undefined) return names.toSorted();
  throw new UserError(
    `"${wrong}" is not the name of a Debian package. Write it like zlib1g-dev, with no version or architecture.`,
  );
}

export function readReleaseName(text: string): string {
  const name = text.trim().toLowerCase();
  // What an alias stands for changes with each release, and a sysroot would not follow.
  if (/^[a-z]{3,20}$/.test(name) && !/stable$|^testing$/.test(name)) return name;
  throw new UserError(`"${text}" is not the code name of a Debian release. Write it like trixie.`);
}

/** Gives the tuple a sysroot of these packages or of musl, unless it has libraries of its own. */
export function withPackages(tuple: Tuple, names: string[], release: string | undefined): Tuple {
  const { debianArch = tuple.base, muslFormOf } = tuple;
  if ((names.length === 0 && !muslFormOf) || hasOwnLibraries(tuple)) return tuple;
  const kind = muslFormOf ? `${debianArch}-musl` : debianArch;
  const folder = `${sysrootsFolder()}/${kind}-${digestOf(names, release).slice(0, 12)}`;
  return { ...tuple, packages: { names, release, folder, root: `${folder}/root` } };
}
