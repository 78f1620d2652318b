import path from 'node:path';
import { Slots } from '../host/process/slots.ts';
import { which } from '../host/process/which.ts';
import { memo, unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { packagesIn, whyMuslHasNoCpp, type Mode, type Tuple } from '../model/tuple.ts';
import { platformOf, requireExecutor } from '../platforms/choose.ts';
import type { Executor } from '../platforms/executor.ts';
import {
  cannotTarget,
  identifyCompiler,
  installedClangs,
  linkersFor,
  namedCompiler,
} from './candidates.ts';
import {
  aimsOf,
  distinctAimsOf,
  findLibrary,
  findsLibc,
  withMendedLibraries,
} from './libraries.ts';
import { fetchedVersionsOf, requirePackages } from './packages/manifest.ts';
import { hostCodename, whyNoRelease } from './packages/releases.ts';
import { whyLibcIsForeign } from './sysroot.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Compiler, Toolchain } from './toolchain.ts';
import { qemuVersionOf, type QemuVersion } from './versions.ts';

/** Why a toolchain failed to build or run the probe, a tiny program that should pass anywhere. */
export interface ProbeFault {
  stage: 'build' | 'run';
  reason: string;
}

/** Tries the probe with one toolchain. Gives undefined if it passes. */
export type Probe = (toolchain: Toolchain, executor: Executor) => Promise<ProbeFault | undefined>;

export type ToolchainChoice =
  /** With a `fault`, the probe built but did not pass. The tests still run, and will show why. */
  { toolchain: Toolchain; fault?: ProbeFault } | Unfit;

/**
 * The reason to skip a tuple's tests. The cause is `variant` if the compiler that was asked for
 * cannot target the tuple, and `tuple` if its optional C library is not installed, or no release has
 * packages for it.
 */
export interface Unfit {
  unfit: string;
  cause: 'variant' | 'tuple';
}

/** Chooses, among the installed compilers and linkers, those that really work for a tuple. */
export class ToolchainChooser {
  readonly #toolRunner: ToolRunner;
  readonly #probe: Probe;
  readonly #choices = new Map<string, Promise<ToolchainChoice>>();
  readonly #likely = new Map<string, Promise<Compiler | undefined>>();
  readonly #qemuVersions = new Map<string, Promise<QemuVersion | undefined>>();
  readonly #choosing: Slots;
  readonly #tuples: Tuple[];

  /** `tuples` are those of the run, so that one message can name all that lack their packages. */
  constructor(toolRunner: ToolRunner, workers: number, probe: Probe, tuples: Tuple[]) {
    this.#tuples = tuples;
    this.#toolRunner = toolRunner;
    this.#probe = probe;
    this.#choosing = new Slots(workers + 1);
  }

  /** The compiler that `choose` will try first. This does not run the probe. */
  likelyCompiler(tuple: Tuple, cc: string | undefined): Promise<Compiler | undefined> {
    return memo(this.#likely, [tuple.name, cc].join('\0'), async () => {
      const first = await this.#compilers(tuple, cc).next();
      return first.value;
    });
  }

  qemuVersion(tuple: Tuple): Promise<QemuVersion | undefined> {
    return memo(this.#qemuVersions, tuple.name, () => qemuVersionOf(this.#toolRunner, tuple));
  }

  /** The toolchain that `choose` will try first. This does not run the probe. */
  async likelyToolchain(
    tuple: Tuple,
    mode: Mode,
    prefersLld: boolean,
  ): Promise<Toolchain | undefined> {
    for await (const toolchain of this.#candidates(tuple, undefined, mode, prefersLld))
      return toolchain;
    return undefined;
  }

  choose(
    tuple: Tuple,
    cc: string | undefined,
    mode: Mode,
    prefersLld = false,
  ): Promise<ToolchainChoice> {
    return memo(this.#choices, [tuple.name, cc, mode, prefersLld].join('\0'), () =>
      this.#choosing.use('run', () => this.#search(tuple, cc, mode, prefersLld)),
    );
  }

  async #search(
    tuple: Tuple,
    cc: string | undefined,
    mode: Mode,
    prefersLld: boolean,
  ): Promise<ToolchainChoice> {
    if (packagesIn(tuple, mode)) {
      const noRelease = whyNoRelease(tuple);
      if (noRelease) return { unfit: noRelease, cause: 'tuple' };
      requirePackages(tuple, this.#tuples);
    }
    const executor = requireExecutor(tuple);
    requireOwnCommands(tuple, mode);
    // Asking now lets kit-rt hash the emulator while it waits for clang. The answer is remembered,
    // so an error reaches the code that needs the digest later.
    const [emulator] = executor.emulator;
    if (emulator) this.#toolRunner.digestOfTool(emulator).catch(() => {});
    const named = await this.likelyCompiler(tuple, cc);
    const whyUnfit = async (): Promise<Unfit | undefined> => {
      const name = cc ?? tuple.own?.cc;
      const unfit = name && named && (await cannotTarget(this.#toolRunner, name, named, tuple));
      return cc && unfit ? { unfit, cause: 'variant' } : undefined;
    };
    // GCC's target is checked first, since a GCC for another processor might still build the probe.
    const early = named?.family === 'gcc' ? await whyUnfit() : undefined;
    if (early) return early;
    const isOptional = mode === 'hosted' && tuple.optionalLibc !== undefined && !tuple.own?.sysroot;
    if (isOptional && !(await this.#findsLibc(tuple, cc)))
      return (await whyUnfit()) ?? withoutLibc(tuple);

    const tried: { toolchain: Toolchain; fault: ProbeFault }[] = [];
    for await (const toolchain of this.#candidates(tuple, cc, mode, prefersLld)) {
      const reason = await whyLibcIsForeign(this.#toolRunner, toolchain);
      const fault: ProbeFault | undefined = reason
        ? { stage: 'build', reason }
        : await this.#probe(toolchain, executor);
      if (!fault) return { toolchain };
      tried.push({ toolchain, fault });
      if (tried.filter((one) => one.fault.stage === 'run').length >= MOST_FAILED_RUNS) break;
    }
    const built = tried.find(({ fault }) => fault.stage === 'run');
    if (built) return built;
    const unfit = await whyUnfit();
    if (unfit) return unfit;
    if (isOptional) return withoutLibc(tuple, tried[0]?.fault);
    throw new UserError(whyNoToolchain(tuple, mode, named, tried));
  }

  async *#compilers(tuple: Tuple, cc: string | undefined): AsyncGenerator<Compiler, undefined> {
    const name = cc ?? tuple.own?.cc;
    if (name === undefined) yield* installedClangs(this.#toolRunner);
    else yield await identifyCompiler(this.#toolRunner, namedCompiler(name, tuple));
  }

  async *#candidates(
    tuple: Tuple,
    cc: string | undefined,
    mode: Mode,
    prefersLld: boolean,
  ): AsyncGenerator<Toolchain, void, void> {
    const own = tuple.own;
    const bare = {
      tuple,
      mode,
      libraryFlags: [],
      parts: platformOf(tuple).programParts?.(tuple, mode),
      compiler: undefined,
      linker: undefined,
      lld: undefined,
    };
    if (own?.compile && own.link[mode] && own.runtime && mode === 'freestanding') return yield bare;
    for await (const compiler of this.#compilers(tuple, cc)) {
      if (compiler.family === 'gcc' || own?.link[mode]) {
        yield withMendedLibraries(this.#toolRunner, { ...bare, compiler });
        continue;
      }
      // The linkers are taken one at a time, since listing them all reads every folder on PATH.
      const [preferred] = linkersFor(compiler, tuple, mode, true);
      const lld = preferred?.kind === 'lld' ? preferred : undefined;
      for await (const { libraryFlags } of distinctAimsOf(this.#toolRunner, compiler, tuple, mode))
        for (const linker of linkersFor(compiler, tuple, mode, prefersLld))
          yield withMendedLibraries(this.#toolRunner, {
            ...bare,
            compiler,
            libraryFlags,
            linker,
            lld,
          });
    }
  }

  /** Asking for the C library is much quicker than failing a probe with each compiler. */
  async #findsLibc(tuple: Tuple, cc: string | undefined): Promise<boolean> {
    for await (const compiler of this.#compilers(tuple, cc))
      for (const aim of aimsOf(compiler, tuple, 'hosted'))
        if (await findsLibc(this.#toolRunner, aim)) return true;
    return false;
  }

  /** Says why hosted C++ is skipped here, for musl or a C library that is optional. */
  async whyNoCpp({ tuple, mode, compiler, libraryFlags }: Toolchain): Promise<string | undefined> {
    if (mode === 'hosted' && tuple.muslFormOf) return whyMuslHasNoCpp(tuple);
    if (!tuple.optionalLibc || mode !== 'hosted' || !compiler) return undefined;
    if (await findLibrary(this.#toolRunner, { tuple, mode, compiler, libraryFlags }, 'libstdc++.a'))
      return undefined;
    return `${tuple.name} runs no hosted C++ until its libstdc++ is installed. ${setupAdviceFor(tuple)}`;
  }
}

function withoutLibc(tuple: Tuple, fault?: ProbeFault): Unfit {
  const needed = tuple.optionalLibc?.linker ? 'glibc, libgcc and GNU ld' : 'glibc and libgcc';
  const seen = fault ? ` (a probe did not build: ${fault.reason})` : '';
  return {
    unfit: `${tuple.name} runs no hosted cases until its ${needed} are installed${seen}. ${setupAdviceFor(tuple)}`,
    cause: 'tuple',
  };
}

const setupAdviceFor = ({ name }: Tuple): string =>
  `"kit-rt setup --tuple ${name}" does that, where apt has the packages`;

/**
 * The search stops once this many toolchains have built a probe that then failed to run, since the
 * emulator is the likelier fault.
 */
const MOST_FAILED_RUNS = 3;
const MOST_REASONS = 4;

function requireOwnCommands(tuple: Tuple, mode: Mode): void {
  const linkKey = mode === 'hosted' ? 'hostedLink' : 'link';
  for (const [key, command] of [
    ['compile', tuple.own?.compile],
    [linkKey, tuple.own?.link[mode]],
  ] as const) {
    const tool = command?.[0];
    if (tool === undefined || tool.startsWith('{') || which(tool)) continue;
    throw new UserError(
      `"toolchains.${tuple.name}.${key}" runs ${tool}, which was not found. Install it, or mend kit-rt.json.`,
    );
  }
}

function whyNoToolchain(
  tuple: Tuple,
  mode: Mode,
  compiler: Compiler | undefined,
  tried: { toolchain: Toolchain; fault: ProbeFault }[],
): string {
  const setup = `Run "kit-rt setup --tuple ${tuple.name}"`;
  if (!compiler && tried.length === 0)
    return `${tuple.name} needs clang, which was not found. ${setup}, or install clang.`;
  if (tried.length === 0)
    return `${tuple.name} needs the linker lld, which was not found. ${setup}, or install lld.`;
  const reasons = tried.map(({ toolchain, fault }) => {
    const tools = [
      tuple.own?.compile?.[0] ?? toolchain.compiler?.path,
      tuple.own?.link[mode]?.[0] ?? toolchain.linker?.path,
    ];
    return `  ${tools.flatMap((tool) => (tool ? path.basename(tool) : [])).join(' with ')}: ${fault.reason}`;
  });
  const release = mode === 'hosted' ? fetchedVersionsOf(tuple)?.release : undefined;
  if (release !== undefined && release !== hostCodename())
    reasons.unshift(`  (its packages are from ${release}, and may be too new for these tools)`);
  const fix = tuple.own
    ? `Check "toolchains.${tuple.name}" in kit-rt.json. "kit-rt doctor --tuple ${tuple.name}" tries it again.`
    : `${setup} to install the linker and libraries that it lacks.`;
  return [
    `no installed toolchain builds a ${mode} program for ${tuple.name}:`,
    ...unique(reasons).slice(0, MOST_REASONS),
    ...(tuple.own?.sysroot && mode === 'hosted'
      ? [
          `The sysroot ${tuple.own.sysroot} must hold a static C library, and GCC's folder usr/lib/gcc.`,
        ]
      : []),
    fix,
  ].join('\n');
}
