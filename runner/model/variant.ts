import type { Tuple } from './tuple.ts';

/** One way to build and run for a tuple: with one optimization level, compiler and CPU. */
export interface Variant {
  tuple: Tuple;
  /** What results give as their `variant`, such as `O2+clang-14`. */
  name: string;
  opt: string;
  cc: string | undefined;
  /** The name under which reports show `cc`. */
  ccLabel: string | undefined;
  cpu: string | undefined;
}
