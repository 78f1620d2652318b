import { readdirSync } from 'node:fs';
import { packagedQemuOf } from '../../execute/find-executor.ts';
import { isFile, isFolder } from '../../host/files/files.ts';
import { versionsOf, which } from '../../host/process/which.ts';
import type { BuildSystem } from '../../model/build-system.ts';
import { unique } from '../../model/collections.ts';
import type { Tuple } from '../../model/tuple.ts';
import { fastLinkerPath, llvmTools, REFERENCE_LLVM } from '../candidates.ts';
import type { PackageNeed } from './apt.ts';

/**
 * A package that is not installed. `serves` says what it is for: `required` means that even
 * freestanding cases need it, and `reference` that only an older LLVM release is installed.
 */
export interface MissingPackage extends PackageNeed {
  serves: 'required' | 'hosted' | 'C++' | 'stacks' | 'speed' | 'reference';
}

const DEBIAN_ARCHES: Record<string, string> = {
  x64: 'amd64',
  arm64: 'arm64',
  s390x: 's390x',
  ppc64: 'ppc64el',
  riscv64: 'riscv64',
};

/** Debian's name for a GNU tool that targets the tuple. */
export const crossPackage = (tool: string, { gnuTriple }: Tuple): string =>
  `${tool}-${gnuTriple.replace('_', '-')}`;

/** The Debian packages that a tuple uses and that are not installed. */
export function missingPackagesOf(tuple: Tuple): MissingPackage[] {
  const emulator = packagedQemuOf(tuple);
  const isInstalled = emulator !== undefined && which(emulator) !== undefined;
  const qemu: MissingPackage = {
    what: 'qemu-user',
    serves: isInstalled ? 'speed' : 'required',
    choices: isInstalled ? ['qemu-user-static'] : ['qemu-user-static', 'qemu-user'],
  };
  return [
    ...missingLlvm('clang', 'clang', 'required'),
    ...missingLlvm('ld.lld', 'lld', 'required'),
    ...missingLlvm('llvm-symbolizer', 'llvm', 'stacks'),
    ...(emulator && !which(`${emulator}-static`) ? [qemu] : []),
    ...(tuple.own?.sysroot ? [] : missingLibraries(tuple)),
    ...missingLinkers(tuple),
  ];
}

/** The packages to ask apt for. Those that serve only `speed` or `reference` are optional. */
export const packagesToInstall = (tuples: Tuple[]): MissingPackage[] =>
  tuples.flatMap(missingPackagesOf).map((missing) => ({
    ...missing,
    isOptional: ['speed', 'reference'].includes(missing.serves),
  }));

/**
 * Reports an LLVM tool as missing unless the reference release or a newer one is installed. An
 * older release works for some tuples, so with one installed the package serves only `reference`.
 */
function missingLlvm(
  tool: string,
  name: string,
  serves: MissingPackage['serves'],
): MissingPackage[] {
  const majors = versionsOf(tool).map((file) => Number(/\d+$/.exec(file)?.[0]));
  if (majors.some((major) => major >= REFERENCE_LLVM)) return [];
  const [installed] = llvmTools(tool);
  const choices = [`${name}-${REFERENCE_LLVM}`, `${name}-*`];
  return [{ what: `${tool} ${REFERENCE_LLVM}`, serves: installed ? 'reference' : serves, choices }];
}

function missingLibraries({ debianArch, gnuTriple, traits }: Tuple): MissingPackage[] {
  if (debianArch === undefined) return [];
  const suffix = debianArch === DEBIAN_ARCHES[process.arch] ? '' : `-${debianArch}-cross`;
  // clang takes the newest GCC that it finds, so every library must come from that one.
  const [gcc] = ['gcc-cross', 'gcc']
    .map((parent) => `/usr/lib/${parent}/${gnuTriple}`)
    .filter(isFolder)
    .flatMap((folder) =>
      readdirSync(folder).map((version) => ({ version, folder: `${folder}/${version}` })),
    )
    .filter(({ folder }) => isFile(`${folder}/libgcc.a`))
    .toSorted((a, b) => parseFloat(b.version) - parseFloat(a.version));
  const hasLibc = [`/usr/${gnuTriple}/lib`, `/usr/lib/${gnuTriple}`].some((folder) =>
    isFile(`${folder}/libc.a`),
  );
  const hasCpp = gcc && isFile(`${gcc.folder}/libstdc++.a`);
  const missingIf = (
    isMissing: boolean,
    what: string,
    serves: MissingPackage['serves'],
    name: string,
  ): MissingPackage[] =>
    isMissing ? [{ what: `${what} for ${gnuTriple}`, serves, choices: [name + suffix] }] : [];
  const isHosted = traits.includes('libc');
  return [
    ...missingIf(traits.includes('libgcc') && !gcc, 'libgcc', 'required', 'libgcc-*-dev'),
    ...missingIf(isHosted && !hasLibc, 'glibc', 'hosted', 'libc6-dev'),
    ...missingIf(isHosted && !hasCpp, 'libstdc++', 'C++', `libstdc++-${gcc?.version ?? '*'}-dev`),
  ];
}

function missingLinkers(tuple: Tuple): MissingPackage[] {
  const fastest = unique(Object.values(tuple.fastLinkers).flatMap((kinds) => kinds.slice(0, 1)));
  return fastest
    .filter((kind) => !fastLinkerPath(kind, tuple))
    .map((kind) =>
      kind === 'mold'
        ? { what: 'mold', serves: 'speed', choices: ['mold'] }
        : {
            what: `GNU ld for ${tuple.gnuTriple}`,
            serves: 'speed',
            choices: [crossPackage('binutils', tuple)],
          },
    );
}

/** The packages that a project of this build system needs, and that are not installed. */
export function missingBuildTools(system: BuildSystem | undefined): PackageNeed[] {
  if (system === undefined) return [];
  const needs = [
    { what: system, choices: [system] },
    { what: 'ninja', choices: ['ninja-build'] },
    { what: 'pkg-config', choices: ['pkg-config'], isOptional: true },
  ];
  return needs.filter(({ what }) => !which(what));
}
