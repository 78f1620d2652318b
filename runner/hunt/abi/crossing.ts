// Chooses the two compilers for each variant.
import path from 'node:path';
import type { BuildRequest } from '../../build/method.ts';
import type { AbiSettings } from '../../config/settings.ts';
import { relativeCommandOf } from '../../host/files/paths.ts';
import { undefinedOn, UserError } from '../../model/errors.ts';
import type { Variant } from '../../model/variant.ts';
import { requireExecutor } from '../../platforms/choose.ts';
import type { Executor } from '../../platforms/executor.ts';
import type { Engine } from '../../run/engine.ts';
import { whyCpuIsForeign } from '../../sources/cpus.ts';
import { isClangOrGcc, type Peer } from '../../toolchain/peer.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';

export interface AbiEngine extends Engine {
  settings: AbiSettings;
}

/** Two compilers on one variant. */
export interface Crossing {
  engine: AbiEngine;
  variant: Variant;
  toolchain: Toolchain;
  peer: Peer;
  executor: Executor;
  /** What reports call each side. */
  labels: [string, string];
}

/** A flag inside a compiler's script, such as `-fpack-struct`, can break the runtime. */
async function buildsRuntime({ settings, toolchains }: AbiEngine, cc: string): Promise<boolean> {
  const choices = await Promise.all(
    settings.tuples.map((tuple) =>
      toolchains.choose(tuple, cc, 'freestanding').catch(undefinedOn(UserError)),
    ),
  );
  return choices.every((choice) => choice && ('unfit' in choice || !choice.fault));
}

/** The first compiler also builds the runtime and links. If only the second can, they are swapped. */
export async function withDriverFirst(engine: AbiEngine): Promise<AbiEngine> {
  const { settings, toolRunner } = engine;
  const { ccs, peerCc, peerCflags, tuples } = settings;
  const [cc, tuple] = [ccs[0], tuples[0]];
  if (cc === undefined || !tuple || !settings.swapped) return engine;
  const swapped = {
    ...engine,
    settings: { ...settings.swapped, mayWriteOut: settings.mayWriteOut },
  };
  if (await isClangOrGcc(toolRunner, cc, tuple)) {
    if (peerCflags || (await buildsRuntime(engine, cc))) return engine;
    return (await buildsRuntime(engine, peerCc)) ? swapped : engine;
  }
  const name = path.basename(cc);
  if (!(await isClangOrGcc(toolRunner, peerCc, tuple)))
    throw new UserError(
      `abi needs a clang or GCC to link, and has only ${name} and ${path.basename(peerCc)}. Give one of them a tuple with its own "compile" command in kit-rt.json, and name only the other with --cc.`,
    );
  if (peerCflags)
    throw new UserError(
      `${name} is not a clang or GCC, so it must be the second --cc. Swap the two, and --cflags with --peer-cflags.`,
    );
  return swapped;
}

function labelSides(
  { root, cflags, peerCflags, peerCc }: AbiSettings,
  cc: string,
): [string, string] {
  const isNameShared = path.basename(cc) === path.basename(peerCc) && cc !== peerCc;
  const label = (command: string, own: string[], other: string[]): string =>
    [
      isNameShared ? relativeCommandOf(root, command) : path.basename(command),
      ...own.filter((flag) => !other.includes(flag)),
    ].join(' ');
  const first = label(cc, cflags, peerCflags ?? cflags);
  const second = label(peerCc, peerCflags ?? cflags, cflags);
  return [first, first === second ? `the second ${second}` : second];
}

/** Chooses a variant's two compilers. If one of them or the CPU does not suit the tuple, says why. */
export async function crossingFor(engine: AbiEngine, variant: Variant): Promise<Crossing | string> {
  const { settings, toolchains, builder } = engine;
  const { tuple, cc, cpu } = variant;
  if (tuple.own?.compile && settings.ccs.length > 0)
    return `${tuple.name} has its own compile command, so give it only one --cc to cross with`;
  const executor = requireExecutor(tuple);
  const cpuReason = cpu && (await whyCpuIsForeign(engine, tuple, cpu));
  if (cpuReason) return cpuReason;
  const peer = await builder.peers.choose(settings.peerCc, tuple);
  if ('unfit' in peer) return peer.unfit;
  const choice = await toolchains.choose(tuple, cc, 'freestanding');
  if ('unfit' in choice) return choice.unfit;
  const { toolchain } = choice;
  const first = tuple.own?.compile?.[0] ?? cc ?? path.basename(toolchain.compiler?.path ?? '');
  return { engine, variant, toolchain, peer, executor, labels: labelSides(settings, first) };
}

/** Nobody reads a batch's warnings or debugs it, and leaving those out saves time. */
const QUICK = ['-w', '-g0'];

/** The request for a batch of signatures. `longestMs` shortens the time limit of the settings. */
export function buildRequestOf(
  { engine, variant, toolchain, peer }: Crossing,
  files: string[],
  longestMs = Infinity,
): BuildRequest {
  const {
    cflags,
    peerCflags = cflags,
    ldflags,
    peerCc,
    buildTimeoutMs,
    timeoutFactor,
  } = engine.settings;
  return {
    toolchain,
    peerCc,
    isThrowaway: true,
    files,
    ldflags,
    opt: variant.opt,
    cflags: variant.tuple.own?.compile ? cflags : [...cflags, ...QUICK],
    peerCflags: peer.compiler ? [...peerCflags, ...QUICK] : peerCflags,
    isGenerated: true,
    timeoutMs: Math.min(buildTimeoutMs, longestMs * timeoutFactor),
  };
}
