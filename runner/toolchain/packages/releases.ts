// Says which release a tuple's packages come from.
import { parseEnv } from 'node:util';
import { isFile, readText } from '../../host/files/files.ts';
import type { Tuple } from '../../model/tuple.ts';

/**
 * The architectures of each Debian release. The first release that fits is taken, and that is the
 * image's, so that Docker can reproduce a run from Ubuntu.
 */
const ARCHES_BY_RELEASE = new Map(
  Object.entries({
    bookworm: 'amd64 arm64 armel armhf i386 mips64el mipsel ppc64el s390x',
    trixie: 'amd64 arm64 armel armhf i386 ppc64el riscv64 s390x',
    sid: 'amd64 arm64 armhf i386 loong64 ppc64el riscv64 s390x',
  }).map(([release, arches]) => [release, arches.split(' ')]),
);

const DEBIAN_ARCHES: Partial<Record<NodeJS.Architecture, string>> = {
  x64: 'amd64',
  arm64: 'arm64',
  s390x: 's390x',
  ppc64: 'ppc64el',
  riscv64: 'riscv64',
};

export const HOST_DEBIAN_ARCH = DEBIAN_ARCHES[process.arch];

export interface Release {
  codename: string;
  /** The system's own apt sources offer it. */
  isHosts: boolean;
}

export function hostCodename(): string {
  const file = '/etc/os-release';
  const fields: Partial<Record<string, string>> = isFile(file) ? parseEnv(readText(file)) : {};
  return fields['VERSION_CODENAME'] ?? 'unknown';
}

const firstReleaseWith = (arch: string | undefined): string | undefined =>
  [...ARCHES_BY_RELEASE].find(([, arches]) => arches.some((one) => one === arch))?.[0];

export const hasRelease = ({ debianArch }: Tuple): boolean =>
  firstReleaseWith(debianArch) !== undefined;

/** Gives the reason to skip the tuple's hosted tests, if its packages cannot be had. */
export function whyNoRelease(tuple: Tuple): string | undefined {
  const { name, board, debianArch, packages } = tuple;
  if (!packages) return undefined;
  if (board)
    return `"packages" are for Linux, and ${name} is a board. --packages '' does without them`;
  if (tuple.muslFormOf && packages.names.length > 0)
    return `Debian's "packages" are built for glibc, and ${name} has musl. --packages '' does without them`;
  const { release } = packages;
  const arches = release === undefined ? undefined : ARCHES_BY_RELEASE.get(release);
  if (debianArch === undefined || (release === undefined && !firstReleaseWith(debianArch)))
    return `no Debian release has packages for ${name}`;
  if (arches && !arches.includes(debianArch))
    return `Debian ${release} has no packages for ${name}`;
  return undefined;
}

/** `host` is the code name of the system. Ubuntu's usual sources have only its own architecture. */
export function releaseFor(arch: string, chosen: string | undefined, host: string): Release {
  const hostHasIt = ARCHES_BY_RELEASE.get(host)?.includes(arch) ?? arch === HOST_DEBIAN_ARCH;
  const codename = chosen ?? (hostHasIt ? host : (firstReleaseWith(arch) ?? host));
  return { codename, isHosts: codename === host };
}
