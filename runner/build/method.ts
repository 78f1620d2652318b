import type { Slots } from '../host/process/slots.ts';
import type { ProgramSources } from '../model/test.ts';
import type { PeerChooser } from '../toolchain/peer.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Build } from './build.ts';
import type { DirectLinker } from './driver/direct-link.ts';
import type { ObjectStore } from './driver/objects.ts';
import type { RecipeStore } from './driver/recipe-store.ts';
import type { TrackedInputs } from './inputs/inputs.ts';
import type { InputTracker } from './inputs/tracker.ts';
import type { StepLimits, StepResult } from './run-step.ts';
import type { RuntimeStore } from './runtime.ts';

/** What the builds of one run share. */
export interface BuildContext {
  toolRunner: ToolRunner;
  slots: Slots;
  tracker: InputTracker;
  recipes: RecipeStore;
  runtimes: RuntimeStore;
  objects: ObjectStore;
  linker: DirectLinker;
  peers: PeerChooser;

  /** Set by `--plain`: programs are built with ordinary commands, never in batches. */
  isPlain: boolean;
  /** The limits of one request, in the context that its steps get. */
  limits?: StepLimits;
}

/** One program to build from sources. */
export interface BuildRequest extends ProgramSources {
  toolchain: Toolchain;
  opt: string;
  /** A linker script among the flags names the entry point. `Builder` fills this in. */
  hasOwnEntry?: boolean;
  /** Replaces the time limit of each command, for generated code. */
  timeoutMs?: number;
  /** The sources will not be seen again, so the program stays out of the cache. */
  isThrowaway?: boolean;
}

/** The result of a build, with the files that each of its steps read. */
export type TrackedResult = StepResult & { trackedSteps: TrackedInputs[] };

/** A source, and how to learn its headers without building it. */
export type HeaderQuery =
  /** `command` is a `clang -cc1` if `isFrontEnd`, and otherwise a driver with its flags. */
  | { source: string; command: string[]; isFrontEnd: boolean }
  /** A tuple's own command cannot be queried, so this lists the headers that it could read. */
  | { source: string; headers: string[] };

/** Makes a program from sources, with a compiler driver or with a tuple's own commands. */
export interface BuildMethod extends Pick<
  Build,
  'commands' | 'headerQueries' | 'prepare' | 'objectOf'
> {
  /** A digest of the commands, tools and sources, or undefined if the program is not cacheable. */
  identity: string | undefined;
  /** Writes the program to this path. Call it after `prepare`, while holding a slot. */
  make(program: string): Promise<TrackedResult>;
}
