import type { BuildFailure } from '../model/outcome.ts';
import type { Framework } from '../model/test.ts';
import type { Inputs } from './inputs/inputs.ts';
import type { HeaderQuery } from './method.ts';

/** A way to get one test's program. It is all that the rest of a run knows of a build. */
export interface Build {
  /**
   * Changes whenever the program might change, so `--changed` and `--watch` can skip a test whose
   * key is the same. It is undefined while some inputs are unknown, and `finish` may change it.
   */
  readonly cacheKey: string | undefined;
  /**
   * The headers and libraries that the tools read. Until the program is built in this run, these
   * are the ones that an earlier build recorded.
   */
  readonly inputs: Inputs[];
  /** Commands with which a user can build the same program by hand. */
  commands(): string[][];
  /** Says how to find each source's headers without building it, for a shard's record. */
  headerQueries(): HeaderQuery[];
  /**
   * Does the work that several programs share, such as compiling a batch. It takes slots of its
   * own, so the caller must not hold one.
   */
  prepare(): Promise<void>;
  /**
   * Completes the build and puts the program into `folder`. Call it after `prepare`, while holding
   * a slot.
   */
  finish(folder: string): Promise<Program | BuildFailure>;
  /** Does what `finish` would if the program is in the cache. It makes `folder`, and needs no slot. */
  copyFromCache?(folder: string): Promise<Program | undefined>;
  /**
   * Gives the path of one source's object, or undefined if it does not compile. It takes a slot of
   * its own.
   */
  objectOf?(source: string): Promise<string | undefined>;
}

/** What is known of a program from its build. The cache stores this beside the program's bytes. */
export interface ProgramFacts {
  /** This is undefined for a command that may run any number of programs. */
  hash: string | undefined;
  diagnostics: string;
  /** The program has kit-rt's start-up code, which writes a status record to descriptor 3. */
  reportsStatus: boolean;
  /** The program may call `chdir`, so a core file could be left outside the scratch folder. */
  mayChangeFolder: boolean;
  frameworks: Framework[];
}

export interface Program extends ProgramFacts {
  kind: 'built';
  file: string;
  /** Arguments that were not known until the program was built. They go before the test's own. */
  args?: string[];
}
