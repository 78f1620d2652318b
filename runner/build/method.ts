import type { ProgramSources } from '../model/test.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Build } from './build.ts';
import type { ObjectStore } from './driver/objects.ts';
import type { RecipeStore } from './driver/recipe-store.ts';
import type { TrackedInputs } from './inputs/inputs.ts';
import type { InputTracker } from './inputs/tracker.ts';
import type { StepResult } from './run-step.ts';
import type { RuntimeStore } from './runtime.ts';

/** What the builds of one run share. */
export interface BuildContext {
  toolRunner: ToolRunner;
  tracker: InputTracker;
  recipes: RecipeStore;
  runtimes: RuntimeStore;
  objects: ObjectStore;

  isPlain: boolean;
}

/** One program to build from sources. */
export interface BuildRequest extends ProgramSources {
  toolchain: Toolchain;
  opt: string;
}

/** How a build went, with what each of its steps read. */
export type TrackedResult = StepResult & { trackedSteps: TrackedInputs[] };

/** A source, and how to learn its headers without building it. */
export type HeaderQuery =
  /** `command` is a `clang -cc1`, or else a driver with its flags. */
  | { source: string; command: string[]; isFrontEnd: boolean }
  /** An own command cannot be asked, so these are the headers that it could read. */
  | { source: string; headers: string[] };

/** The commands that make a program from sources: a compiler driver's, or a tuple's templates. */
export interface BuildMethod extends Pick<Build, 'commands' | 'headerQueries' | 'prepare'> {
  /** A digest of the commands, the tools and the sources. Undefined if the program cannot be cached. */
  identity: string | undefined;
  /** Writes the program to this path. Call it after `prepare`, holding a slot. */
  make(program: string): Promise<TrackedResult>;
}
