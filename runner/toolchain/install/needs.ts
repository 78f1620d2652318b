import { readdirSync } from 'node:fs';
import { isFile, isFolder } from '../../host/files/files.ts';
import type { PackageNeed } from './apt.ts';
import { versionsOf, which } from '../../host/process/which.ts';
import type { Tuple } from '../../model/tuple.ts';
import { unique } from '../../model/text/words.ts';
import { fastLinkerPath, llvmTools, REFERENCE_LLVM } from '../candidates.ts';

/** `required`: freestanding cases need it. The others serve hosted cases, stacks or speed. */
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

/** The Debian packages that a tuple lacks here. */
export function missingPackagesOf(tuple: Tuple): MissingPackage[] {
  const [emulator = ''] = tuple.emulator;
  const isDebianQemu = /^qemu-\w+$/.test(emulator) && !which(`${emulator}-static`);
  const qemu: MissingPackage = {
    what: 'qemu-user',
    serves: which(emulator) ? 'speed' : 'required',
    choices: which(emulator) ? ['qemu-user-static'] : ['qemu-user-static', 'qemu-user'],
  };
  return [
    ...llvmLack('clang', 'clang', 'required'),
    ...llvmLack('ld.lld', 'lld', 'required'),
    ...llvmLack('llvm-symbolizer', 'llvm', 'stacks'),
    ...(isDebianQemu ? [qemu] : []),
    ...(tuple.own?.sysroot ? [] : libraryLacks(tuple)),
    ...linkerLacks(tuple),
  ];
}

/** What to ask apt for. The work goes on without those that only serve speed or the reference. */
export const packagesToInstall = (tuples: Tuple[]): MissingPackage[] =>
  tuples
    .flatMap(missingPackagesOf)
    .map((lack) => ({ ...lack, isOptional: ['speed', 'reference'].includes(lack.serves) }));

/** An older LLVM serves some tuples, so it is only short of the reference. */
function llvmLack(tool: string, name: string, serves: MissingPackage['serves']): MissingPackage[] {
  const majors = versionsOf(tool).map((file) => Number(/\d+$/.exec(file)?.[0]));
  if (majors.some((major) => major >= REFERENCE_LLVM)) return [];
  const [installed] = llvmTools(tool);
  const choices = [`${name}-${REFERENCE_LLVM}`, `${name}-*`];
  return [{ what: `${tool} ${REFERENCE_LLVM}`, serves: installed ? 'reference' : serves, choices }];
}

function libraryLacks({ debianArch, gnuTriple, traits }: Tuple): MissingPackage[] {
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
  const lack = (
    isLacking: boolean,
    what: string,
    serves: MissingPackage['serves'],
    name: string,
  ): MissingPackage[] =>
    isLacking ? [{ what: `${what} for ${gnuTriple}`, serves, choices: [name + suffix] }] : [];
  const isHosted = traits.includes('libc');
  return [
    ...lack(traits.includes('libgcc') && !gcc, 'libgcc', 'required', 'libgcc-*-dev'),
    ...lack(isHosted && !hasLibc, 'glibc', 'hosted', 'libc6-dev'),
    ...lack(isHosted && !hasCpp, 'libstdc++', 'C++', `libstdc++-${gcc?.version ?? '*'}-dev`),
  ];
}

function linkerLacks(tuple: Tuple): MissingPackage[] {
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
