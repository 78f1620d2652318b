/** Linkers that are used in place of lld on tuples where they start faster. */
export type FastLinker = 'bfd' | 'mold';

/** A freestanding case has `test_main` and no libc; a hosted one has `main` and a C library. */
export type Mode = 'freestanding' | 'hosted';

/** One target: a file in `toolchains/`, or an entry of `kit-rt.json` that extends one. */
export interface Tuple {
  name: string;
  /** The name of the bundled tuple that this one extends. A bundled tuple gives its own name. */
  base: string;
  /** Set if the C library is musl. It names the bundled tuple for the same machine with glibc. */
  muslFormOf?: string;
  description: string;
  aliases: string[];
  /** The name of a set of bundled tuples that `all` leaves out. A user's tuple has that of its base, for selectors. */
  group?: string;
  /** What clang takes as `--target`. */
  triple: string;
  /** The prefix of the GNU cross tools. */
  gnuTriple: string;
  /** The architecture in the names of Debian's `-cross` packages. */
  debianArch?: string;
  /** The `e_machine` of the tuple's ELF files, by which its programs are recognized. */
  elfMachine?: number;
  /** The folder under `toolchains/runtime/arch/`. */
  arch: string;
  /** The register description under `toolchains/machines/`. */
  machine: string;
  emulator: string[];
  flags: string[];
  freestandingFlags: string[];
  traits: string[];
  /** Maps traits that the tuple lacks to the reason why it lacks them. */
  lacks: Record<string, string>;
  /** The linkers to try, in order, before lld. */
  fastLinkers: Record<Mode, FastLinker[]>;
  /** What qemu needs in order to give AddressSanitizer its shadow memory. */
  addressSanitizer?: { qemuOptions?: string[]; leastQemu?: number };
  /** If set, hosted cases are skipped where they cannot be built, and so stop no run. */
  optionalLibc?: OptionalLibc;
  /** Set if programs run with no operating system, on a whole machine that qemu emulates. */
  board?: Board;
  own?: OwnToolchain;
  /** The sysroot that has musl, or else the packages of the option `packages`. */
  packages?: TuplePackages;
}

/** A sysroot that `setup` fetches. It may not be there yet. */
export interface TuplePackages {
  /** What the option `packages` names. For musl that is usually nothing. */
  names: string[];
  /** The Debian release that the user has chosen, if any. */
  release: string | undefined;
  /** Holds `root`, and kit-rt's own files about it. */
  folder: string;
  root: string;
}

export interface MemoryRegion {
  start: number;
  size: number;
}

export interface Board {
  /** What qemu takes as `-M`, and the further options that this machine needs. */
  machine: string;
  machineOptions: string[];
  flash: MemoryRegion;
  ram: MemoryRegion;
  /** How much of the RAM is the stack's. */
  stackSize: number;
  /** The folder in which the libraries for this CPU lie, below those for its architecture. */
  multilib: string;
  /** The absolute paths of files that take the place of kit-rt's own. */
  linkerScript?: string;
  startup?: string[];
}

/** The parts of the toolchain that a tuple in `kit-rt.json` replaces. Paths are absolute. */
export interface OwnToolchain {
  cc?: string;
  compile?: string[];
  /** The link command for each mode. */
  link: Partial<Record<Mode, string[]>>;
  ldflags?: string[];
  sysroot?: string;
  /** Files that take the place of the bundled runtime. */
  runtime?: string[];
  /** The files that the `compile` and `link` commands depend on, for `--watch`. */
  tools?: string[];
}

/** What it takes to use a packaged glibc that a machine need not have. */
export interface OptionalLibc {
  /** Flags for hosted programs, after the tuple's own. */
  flags?: string[];
  /** Set if no other linker can link with this glibc. */
  linker?: 'bfd';
}

/** The whole system's root from which the tuple's hosted programs take their libraries, if it has one. */
export const hostedSysrootOf = ({ own, packages }: Tuple): string | undefined =>
  own?.sysroot ?? packages?.root;

/** The fetched sysroot that programs of this mode use. Freestanding ones take only musl's libgcc from it. */
export const packagesIn = (
  { packages, muslFormOf }: Tuple,
  mode: Mode,
): TuplePackages | undefined => (mode === 'hosted' || muslFormOf ? packages : undefined);

/** Whether the user's own sysroot or commands decide where the tuple's libraries come from. */
export const hasOwnLibraries = ({ own }: Tuple): boolean =>
  (own?.sysroot ?? own?.compile ?? own?.link.hosted) !== undefined;

/** The name of the tuple's folder in `/usr/lib` and `/usr/include` on Debian. */
export const multiarchOf = ({ gnuTriple }: Tuple): string => gnuTriple.replace(/^i686/, 'i386');

/** The folder of a fetched sysroot that holds the libraries. */
export const libraryFolderOf = (tuple: Tuple): string =>
  tuple.muslFormOf ? 'usr/lib' : `usr/lib/${multiarchOf(tuple)}`;

/** The tuple's flags for a program of this mode, apart from `freestandingFlags`. */
export const tupleFlagsOf = ({ flags, optionalLibc }: Tuple, mode: Mode): string[] => [
  ...flags,
  ...((mode === 'hosted' && optionalLibc?.flags) || []),
];

/** The name of the tuple's emulator, if it is one that the qemu-user package installs. */
export const packagedQemuOf = ({ emulator: [name = ''] }: Tuple): string | undefined =>
  /^qemu-\w+$/.test(name) ? name : undefined;

/** The Debian packages that may have a board's emulator. Debian 13 has split RISC-V's off. */
export const systemQemuPackagesOf = ({ emulator: [name], board }: Tuple): string[] =>
  (board &&
    {
      'qemu-system-arm': ['qemu-system-arm'],
      'qemu-system-riscv32': ['qemu-system-riscv', 'qemu-system-misc'],
      'qemu-system-avr': ['qemu-system-misc'],
    }[name ?? '']) ??
  [];

/** What `uname -m` prints on the tuple's hardware. */
export function processorName({ triple }: Tuple): string {
  const [name = ''] = triple.split('-');
  return name
    .replace(/^(?:arm|thumb)v7$/, 'armv7l')
    .replace('armv5te', 'armv5tel')
    .replace(/^(mips\d*)el$/, '$1')
    .replace('powerpc', 'ppc');
}

/** Gives undefined if the tuple has a C library. */
export const whyNoLibc = ({ traits, lacks }: Tuple): string | undefined =>
  traits.includes('libc') ? undefined : (lacks['libc'] ?? 'it has no C library');

/** A user's tuple may have a trait that is merely named `musl`, or may extend a musl tuple and drop it. */
export const hasMusl = ({ muslFormOf, traits }: Tuple): boolean =>
  muslFormOf !== undefined && traits.includes('musl');

/** Gives undefined unless the tuple has the musl that `setup` fetches. */
export const whyMuslHasNoCpp = ({ name, muslFormOf, packages }: Tuple): string | undefined =>
  muslFormOf && packages && `${name} has no C++ library, since Debian builds none for musl`;
