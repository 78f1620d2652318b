import type { TrackedInputs } from './inputs/inputs.ts';
import type { InputTracker } from './inputs/tracker.ts';
import type { LinkShells } from './driver/direct-link.ts';
import type { ObjectStore } from './driver/objects.ts';
import type { RecipeStore } from './driver/recipe-store.ts';
import type { RuntimeStore } from './runtime.ts';
import type { StepResult } from '../toolchain/toolchain.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';

/** What the builds of one run share. */
export interface BuildContext {
  toolRunner: ToolRunner;
  tracker: InputTracker;
  recipes: RecipeStore;
  runtimes: RuntimeStore;
  objects: ObjectStore;
  links: LinkShells;
  isPlain: boolean;
}

/** How a build went, with what each of its steps read. */
export type TrackedResult = StepResult & { trackedSteps: TrackedInputs[] };

/** A source, and how to learn its headers without building it. */
export type HeaderQuery =
  /** `command` is a `clang -cc1`, or else a driver with its flags. */
  | { source: string; command: string[]; isFrontEnd: boolean }
  /** An own command cannot be asked, so these are the headers that it could read. */
  | { source: string; headers: string[] };

/** One way of making a program. */
export interface BuildMethod {
  /** Covers the commands, the tools and the sources. Undefined if the program cannot be cached. */
  identity: string | undefined;
  /** Commands that give the same program, for the record. */
  commands(): string[][];
  headerQueries(): HeaderQuery[];
  /** Work that is shared with other programs. It takes its own slots. */
  prepare(): Promise<void>;
  /** The rest, in the caller's slot. */
  make(program: string): Promise<TrackedResult>;
}
