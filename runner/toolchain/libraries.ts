// Finds a tuple's C libraries by asking the compiler, so that it does not matter where they are.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { isFile } from '../host/files/files.ts';
import { packagePath } from '../host/package.ts';
import { packagesIn, type Mode, type Tuple } from '../model/tuple.ts';
import { platformOf } from '../platforms/choose.ts';
import type { TupleLibraries } from '../platforms/platform.ts';
import { packageSysrootFlags } from './packages/sysroot-flags.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Compiler, Toolchain } from './toolchain.ts';

/** A compiler that is pointed at one tuple, and at one of the places for its libraries. */
export interface AimedCompiler {
  tuple: Tuple;
  mode: Mode;
  compiler: Compiler;
  libraryFlags: string[];
}

/** Lists the ways to point a compiler at the tuple's libraries, the likeliest first. */
export function aimsOf(compiler: Compiler, tuple: Tuple, mode: Mode): AimedCompiler[] {
  const hasOnePlace = compiler.family === 'gcc' || packagesIn(tuple, mode);
  const choices = hasOnePlace ? [[]] : platformOf(tuple).libc.searchFlags(tuple);
  return choices.map((libraryFlags) => ({ tuple, mode, compiler, libraryFlags }));
}

/** Yields the first of `aimsOf`, and then those that lead to other libraries than the ones before. */
export async function* distinctAimsOf(
  toolRunner: ToolRunner,
  compiler: Compiler,
  tuple: Tuple,
  mode: Mode,
): AsyncGenerator<AimedCompiler, void> {
  const library = mode === 'hosted' ? 'libc.a' : 'libgcc.a';
  const seen = new Set<string | undefined>();
  for (const aim of aimsOf(compiler, tuple, mode)) {
    if (seen.size === 0 || !seen.has(await findLibrary(toolRunner, aim, library))) yield aim;
    seen.add(await findLibrary(toolRunner, aim, library));
  }
}

/** For MIPS alone, clang also searches GCC's own headers. This folder keeps it to its own. */
const MIPS_HEADERS = [
  '--start-no-unused-arguments',
  `-isystem${packagePath('toolchains/runtime/arch/mips/clang')}`,
  '--end-no-unused-arguments',
];

/** The flags that tell the compiler which target to build for, and where its libraries are. */
export function aimingFlags({ tuple, mode, compiler, libraryFlags }: AimedCompiler): string[] {
  const packages = packagesIn(tuple, mode);
  return [
    ...(compiler.family === 'clang' ? [`--target=${tuple.triple}`] : []),
    ...(tuple.own?.sysroot ? [`--sysroot=${tuple.own.sysroot}`] : []),
    ...(packages ? packageSysrootFlags(packages, tuple, compiler) : []),
    // A GCC has libraries of its own, also when it is the second compiler beside a clang.
    ...(compiler.family === 'clang' ? libraryFlags : []),
    ...(compiler.family === 'clang' && tuple.arch === 'mips' ? MIPS_HEADERS : []),
  ];
}

/** Asks the compiler where it finds one of the tuple's libraries. */
export function findLibrary(
  toolRunner: ToolRunner,
  aim: AimedCompiler,
  name: string,
): Promise<string | undefined> {
  const command = [aim.compiler.path, ...aimingFlags(aim), ...aim.tuple.flags];
  return toolRunner.cache.remember(['library', command, name], async () => {
    const { stdout } = await toolRunner.run([...command, `-print-file-name=${name}`]);
    const file = stdout.text().trim();
    if (!path.isAbsolute(file) || !isFile(file)) return { value: undefined, watched: null };
    const value = path.join(realpathSync.native(path.dirname(file)), name);
    return { value, watched: [aim.compiler.path, value] };
  });
}

/** Whether the compiler finds a static C library for the tuple. */
export const findsLibc = (toolRunner: ToolRunner, aim: AimedCompiler): Promise<boolean> =>
  platformOf(aim.tuple).libc.isInstalled(aim.tuple, (name) => findLibrary(toolRunner, aim, name));

export const locateLibraries = (
  toolRunner: ToolRunner,
  aim: AimedCompiler,
): Promise<TupleLibraries> =>
  platformOf(aim.tuple).libc.locate(aim.tuple, (name) => findLibrary(toolRunner, aim, name));

export async function withMendedLibraries(
  toolRunner: ToolRunner,
  toolchain: Toolchain,
): Promise<Toolchain> {
  const { tuple, mode, compiler, libraryFlags } = toolchain;
  if (!compiler || mode !== 'hosted') return toolchain;
  const mendedLibraries = await platformOf(tuple).mendLibraries?.(tuple, (name) =>
    findLibrary(toolRunner, { tuple, mode, compiler, libraryFlags }, name),
  );
  return { ...toolchain, mendedLibraries };
}
