import type { FastLinker, Mode, Tuple } from '../model/tuple.ts';
import type { ProgramParts } from '../platforms/platform.ts';

export interface Compiler {
  path: string;
  family: 'clang' | 'gcc';
  major: number;
  /** The first line of `--version`. */
  version: string;
}

export interface Linker {
  path: string;
  kind: FastLinker | 'lld';
}

/** The tools that build one tuple's programs. */
export interface Toolchain {
  tuple: Tuple;
  mode: Mode;
  /** Undefined if the tuple's own commands both compile and link, and it has its own runtime. */
  compiler: Compiler | undefined;
  /** The flags that point the compiler at the tuple's libraries, if it needs any. */
  libraryFlags: string[];
  /** A folder whose libraries are linked in place of the compiler's. See `Platform.mendLibraries`. */
  mendedLibraries?: string;
  /** What the tuple's platform puts into each program, if it is not Linux. */
  parts?: ProgramParts;
  /** Undefined if GCC or the tuple's own link command chooses the linker. */
  linker: Linker | undefined;
  /** The linker for a second try, when a faster linker rejects a program. */
  lld: Linker | undefined;
}
