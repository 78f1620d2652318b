/** Linkers that can stand in for lld where they start faster. */
export type FastLinker = 'bfd' | 'mold';

/** A freestanding case has `test_main` and no libc; a hosted one has `main` and glibc. */
export type Mode = 'freestanding' | 'hosted';

/** One target: a file in `toolchains/`, or an entry of `kit-rt.json` that extends one. */
export interface Tuple {
  name: string;
  /** The bundled tuple that this one derives from; its own name for a bundled one. */
  base: string;
  description: string;
  aliases: string[];
  /** What clang takes as `--target`. */
  triple: string;
  /** The prefix of the GNU cross tools. */
  gnuTriple: string;
  /** The architecture in the names of Debian's `-cross` packages. */
  debianArch?: string;
  /** The folder under `toolchains/runtime/arch/`. */
  arch: string;
  /** The register description under `toolchains/machines/`. */
  machine: string;
  emulator: string[];
  flags: string[];
  freestandingFlags: string[];
  traits: string[];
  /** For a trait that the tuple does not have, why not. */
  lacks: Record<string, string>;
  /** Tried in order before lld. */
  fastLinkers: Record<Mode, FastLinker[]>;
  own?: OwnToolchain;
}

/** What a user's tuple replaces. Paths are absolute. */
export interface OwnToolchain {
  cc?: string;
  compile?: string[];
  /** By mode. */
  link: Partial<Record<Mode, string[]>>;
  ldflags?: string[];
  sysroot?: string;
  /** Files that take the place of the bundled runtime. */
  runtime?: string[];
  /** The files that the `compile` and `link` commands depend on; listing them allows caching. */
  tools?: string[];
}
