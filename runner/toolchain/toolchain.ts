import type { FastLinker, Mode, Tuple } from '../model/tuple.ts';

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
  /** Undefined where the tuple's own commands do everything. */
  compiler: Compiler | undefined;
  /** Undefined where the compiler is left to choose. */
  linker: Linker | undefined;
  /** Has the last word when a faster linker refuses a program. */
  lld: Linker | undefined;
}
