import type { Slots } from '../host/process/slots.ts';
import { unique } from '../model/collections.ts';
import { PeerChooser } from '../toolchain/peer.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Build } from './build.ts';
import { CachedBuild } from './cached-build.ts';
import { userLinkFlags } from './compiler-flags.ts';
import { requireCoverage } from './coverage-flags.ts';
import { DirectLinker } from './driver/direct-link.ts';
import { driverMethod } from './driver/driver-method.ts';
import { ObjectStore } from './driver/objects.ts';
import { RecipeStore } from './driver/recipe-store.ts';
import { InputTracker, type Tracking } from './inputs/tracker.ts';
import type { BuildContext, BuildRequest } from './method.ts';
import type { StepLimits } from './run-step.ts';
import { RuntimeStore } from './runtime.ts';
import { withSanitizers } from './sanitizer-flags.ts';
import { scriptSetsEntry } from './script-entry.ts';
import { withRunPaths } from './shared-libraries.ts';
import { templateMethod } from './template/template-method.ts';

/** Generated code needs a tenth of this. A compiler that is caught in a loop takes it in seconds. */
const MOST_GIGABYTES = 2;

/** Plans the builds of one run. */
export class Builder {
  readonly peers: PeerChooser;
  readonly #context: BuildContext;

  constructor(toolRunner: ToolRunner, slots: Slots, isPlain: boolean, tracking: Tracking) {
    const tracker = new InputTracker(toolRunner, tracking);
    const recipes = new RecipeStore(toolRunner, slots);
    const objects = new ObjectStore(toolRunner, slots, tracker);
    const runtimes = new RuntimeStore(toolRunner, recipes, objects);

    this.peers = new PeerChooser(toolRunner);
    this.#context = {
      toolRunner,
      slots,
      tracker,
      recipes,
      runtimes,
      objects,
      linker: new DirectLinker(toolRunner),
      peers: this.peers,
      isPlain,
    };
  }

  async plan(asked: BuildRequest): Promise<Build> {
    const { tuple, mode, compiler, parts } = asked.toolchain;
    if (asked.hasCoverage) requireCoverage(asked.toolchain);
    const ownRuntime = (mode === 'freestanding' && tuple.own?.runtime) || [];
    const { root, snapshot } = this.#context.toolRunner;
    const compiling = tuple.own?.compile ? undefined : compiler;
    const request = {
      ...asked,
      files: unique([...asked.files, ...ownRuntime, ...(parts?.files ?? [])]),
      cflags: withSanitizers(asked.cflags, asked.sanitizers ?? [], compiling),
      peerCflags: asked.peerCflags ?? asked.cflags,
      ldflags: asked.isDynamic ? withRunPaths(asked.ldflags, root) : asked.ldflags,
      hasOwnEntry: scriptSetsEntry(
        [...tuple.flags, ...asked.cflags, ...userLinkFlags(asked)],
        snapshot,
      ),
    };
    const method =
      compiler && !tuple.own?.compile && !tuple.own?.link[mode] && asked.peerCc === undefined
        ? await driverMethod(this.#context, request, compiler)
        : await templateMethod({ ...this.#context, limits: this.#limitsOf(request) }, request);
    return new CachedBuild(this.#context, request, method);
  }

  /** Gives the paths of the runtime's objects, for a build system that links its programs itself. */
  async runtimeObjectsFor(request: BuildRequest): Promise<string[]> {
    const runtime = await this.#context.runtimes.get(request);
    const objects = runtime ? await Promise.all([runtime.object(), runtime.atomicsObject()]) : [];
    return objects.map(({ file }) => file);
  }

  #limitsOf({ isGenerated, timeoutMs }: BuildRequest): StepLimits | undefined {
    if (!isGenerated) return undefined;
    return {
      timeoutMs: timeoutMs ?? this.#context.toolRunner.timeoutMs,
      gigabytes: MOST_GIGABYTES,
    };
  }
}
