import type { BuildFailure } from '../model/outcome.ts';
import type { Inputs } from './inputs/inputs.ts';
import type { HeaderQuery } from './method.ts';

/** A way to get one test's program. The stages after `build` know a build only by this interface. */
export interface Build {
  /**
   * Changes whenever the program might, so that `--changed` and `--watch` can leave the test out.
   * It is undefined while the inputs are not all known, and `finish` may change it.
   */
  readonly cacheKey: string | undefined;
  /** The headers and libraries that the tools read: in this run once it has built, else in the last. */
  readonly inputs: Inputs[];
  /** Commands with which a user can build the same program by hand. */
  commands(): string[][];
  /** How to learn the headers of each source without building it, which a shard needs. */
  headerQueries(): HeaderQuery[];
  /** Does the work that programs share, such as a batch. It takes slots, so hold none meanwhile. */
  prepare(): Promise<void>;
  /** Does the rest, and puts the program into `folder`. Call it after `prepare`, holding a slot. */
  finish(folder: string): Promise<Program | BuildFailure>;
}

/** What is known of a program from its build. The cache stores this beside the program's bytes. */
export interface ProgramFacts {
  diagnostics: string;
  /** The program has kit-rt's start-up code, which writes a status record to descriptor 3. */
  reportsStatus: boolean;
  /** The program may call `chdir`, so a core file could be left outside the scratch folder. */
  mayChangeFolder: boolean;
}

export interface Program extends ProgramFacts {
  kind: 'built';
  file: string;
  hash: string;
}
