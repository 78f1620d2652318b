import { realpathSync } from 'node:fs';
import path from 'node:path';
import { versionsOf, which } from '../host/process/which.ts';
import { UserError } from '../model/errors.ts';
import type { FastLinker, Mode, Tuple } from '../model/tuple.ts';
import { firstLine, type ToolRunner } from './tool-runner.ts';
import type { Compiler, Linker } from './toolchain.ts';

/** The LLVM release that the bundled suite is tested against. */
export const REFERENCE_LLVM = 19;

/**
 * Yields the installed copies of an LLVM tool in order of preference: one on `PATH` outside
 * `/usr/bin` and `/bin`, then release `major`, then the others from newest to oldest.
 */
export function* llvmTools(name: string, major = REFERENCE_LLVM): Generator<string> {
  const seen = new Set<string>();
  const unversioned = which(name);
  const isUsersOwn = unversioned !== undefined && !/^(\/usr)?\/bin\//.test(unversioned);
  const tiers = [
    () => [isUsersOwn ? unversioned : undefined, which(`${name}-${major}`)],
    () => [...versionsOf(name), unversioned],
  ];
  for (const tier of tiers) {
    for (const tool of tier()) {
      if (tool === undefined) continue;
      const real = realpathSync.native(tool);
      if (seen.has(real)) continue;
      seen.add(real);
      yield tool;
    }
  }
}

const lldFor = (compiler: Compiler): Generator<string> =>
  llvmTools('ld.lld', Math.max(compiler.major, REFERENCE_LLVM));

export const fastLinkerPath = (kind: FastLinker, tuple: Tuple): string | undefined =>
  which(kind === 'mold' ? 'ld.mold' : `${tuple.gnuTriple}-ld.bfd`);

/** Yields the linkers to try: the tuple's faster ones, then lld. `prefersLld` puts lld first. */
export function* linkersFor(
  compiler: Compiler,
  tuple: Tuple,
  mode: Mode,
  prefersLld: boolean,
): Generator<Linker> {
  const only = onlyLinkerOf(tuple, mode);
  const fast = (only ? [only] : tuple.fastLinkers[mode]).flatMap((kind) => {
    const found = fastLinkerPath(kind, tuple);
    return found ? { path: found, kind } : [];
  });
  if (!prefersLld) yield* fast;
  if (!only) for (const found of lldFor(compiler)) yield { path: found, kind: 'lld' };
  if (prefersLld) yield* fast;
}

const onlyLinkerOf = (tuple: Tuple, mode: Mode): FastLinker | undefined =>
  mode === 'hosted' ? tuple.optionalLibc?.linker : undefined;

/** Yields the installed copies of clang, in order of preference. */
export async function* installedClangs(toolRunner: ToolRunner): AsyncGenerator<Compiler, void> {
  for (const file of llvmTools('clang')) {
    if (/clang version/.test(await toolRunner.versionOf(file)))
      yield await identifyCompiler(toolRunner, file);
  }
}

const ANY_GCC = /^gcc(?:-\d+)?$/;

/** Debian's name for a GNU tool that targets the tuple. */
export const crossPackage = (tool: string, { gnuTriple }: Tuple): string =>
  `${tool}-${gnuTriple.replace('_', '-')}`;

/** Throws if `cc` stands for a cross GCC that could be installed. Call it when none was found. */
function refuseMissingGcc(cc: string, tuple: Tuple): void {
  if (!ANY_GCC.test(cc) || tuple.debianArch === undefined) return;
  throw new UserError(
    `${tuple.name} needs the compiler ${tuple.gnuTriple}-${cc}, which was not found. Install the package ${crossPackage(cc, tuple)}, or leave ${tuple.name} out of --tuple.`,
  );
}

/** The compiler that `--cc` names. Plain `gcc` means the tuple's cross compiler, if it has one. */
export function namedCompiler(cc: string, tuple: Tuple): string {
  const cross = ANY_GCC.test(cc) ? which(`${tuple.gnuTriple}-${cc}`) : undefined;
  const found = cross ?? which(cc);
  if (found) return found;
  refuseMissingGcc(cc, tuple);
  throw new UserError(
    `the compiler ${cc} was not found. Install it, or give the path of an executable.`,
  );
}

export async function identifyCompiler(toolRunner: ToolRunner, file: string): Promise<Compiler> {
  const text = await toolRunner.versionOf(file);
  const version = firstLine(text);
  const clangMajor = /clang version (\d+)/.exec(text)?.[1];
  if (clangMajor) return { path: file, family: 'clang', major: Number(clangMajor), version };
  const gccMajor =
    text.includes('see the source for copying conditions') && /\) (\d+)\./.exec(version)?.[1];
  if (gccMajor) return { path: file, family: 'gcc', major: Number(gccMajor), version };
  throw new UserError(
    `${file} does not answer --version as clang or GCC does. For another compiler, give its "compile" command under "toolchains" in kit-rt.json.`,
  );
}

/**
 * Gives the reason why the compiler that `cc` names can never build for the tuple, or null if none
 * is found. It throws if the fault is only that the tuple's GCC is not installed.
 */
export async function cannotTarget(
  toolRunner: ToolRunner,
  cc: string,
  compiler: Compiler,
  tuple: Tuple,
): Promise<string | null> {
  const { path: file, family } = compiler;
  const reason = `${path.basename(file)} does not target ${tuple.triple}`;
  const unfit = await toolRunner.cache.remember(['targets', file, tuple.triple], async () => {
    if (family === 'gcc') {
      const machine = (await toolRunner.run([file, '-dumpmachine'])).stdout.text();
      const fits = [tuple.triple, tuple.gnuTriple].some(
        (one) => processorOf(one) === processorOf(machine),
      );
      const fix = `, and "--cc gcc" takes ${tuple.gnuTriple}-gcc where that is installed`;
      return { value: fits ? null : reason + fix, watched: [file] };
    }
    const command = [file, `--target=${tuple.triple}`, '-S', '-xc', '/dev/null', '-o', '-'];
    const { stderr } = await toolRunner.run(command);
    const lacksTarget = /unknown target triple|No available targets/.test(stderr.text());
    return { value: lacksTarget ? reason : null, watched: [file] };
  });
  if (unfit) refuseMissingGcc(cc, tuple);
  return unfit;
}

const processorOf = (triple: string): string | undefined => triple.trim().split('-')[0];
