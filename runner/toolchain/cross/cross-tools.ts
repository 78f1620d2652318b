import { realpathSync } from 'node:fs';
import path from 'node:path';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { multiarchOf, tupleFlagsOf, type Tuple } from '../../model/tuple.ts';
import type { TupleLibraries } from '../../platforms/platform.ts';
import { aimingFlags, locateLibraries } from '../libraries.ts';
import type { ToolRunner } from '../tool-runner.ts';
import type { Compiler, Toolchain } from '../toolchain.ts';

const BINARY_TOOLS = [
  'ar',
  'ranlib',
  'nm',
  'strip',
  'objcopy',
  'objdump',
  'readelf',
  'size',
  'strings',
  'addr2line',
] as const;

/** A toolchain as another build system needs to be told of it. */
export interface CrossTools extends TupleLibraries {
  tuple: Tuple;
  compiler: Compiler;
  /** The commands that compile and link C and C++ for the tuple. */
  cc: string[];
  cxx: string[];
  /** The paths of `ar`, `strip` and the like, where one that knows the tuple is installed. */
  binaryTools: Partial<Record<(typeof BINARY_TOOLS)[number], string>>;
  /** The linker and the assembler for a build that calls them itself. */
  linker: string | undefined;
  assembler: string | undefined;
}

/** Without these flags a frame can be missing from `__kit_backtrace` and from a crash's stack. */
export const KEEP_FRAMES = ['-fno-omit-frame-pointer', '-fno-optimize-sibling-calls'];

/** Keeps clang from warning of a flag that some of a build's commands have no use for. */
export const withoutUnusedWarning = ({ family }: Compiler, flags: string[]): string[] =>
  family === 'clang' && flags.length > 0
    ? ['--start-no-unused-arguments', ...flags, '--end-no-unused-arguments']
    : flags;

export async function crossToolsOf(
  toolRunner: ToolRunner,
  { tuple, mode, compiler, libraryFlags, mendedLibraries, linker }: Toolchain,
): Promise<CrossTools> {
  if (!compiler || tuple.own?.compile || tuple.own?.link.hosted) {
    throw new UserError(
      `${tuple.name} has its own compile or link command, which another build system cannot call. Give it a clang or GCC as "cc" instead.`,
    );
  }
  const isClang = compiler.family === 'clang';
  const aim = { tuple, mode, compiler, libraryFlags };
  const libraries = await locateLibraries(toolRunner, aim);
  const { libc } = libraries;
  const flags = [
    ...aimingFlags(aim),
    ...withoutUnusedWarning(compiler, [
      ...tupleFlagsOf(tuple, 'hosted'),
      ...KEEP_FRAMES,
      ...(linker ? [`--ld-path=${linker.path}`] : []),
      ...(mendedLibraries ? [`-L${mendedLibraries}`] : []),
      // GNU ld opens the libraries that a shared library needs, and ignores `-L` when it does.
      ...(linker?.kind === 'bfd' && libc ? ['-Xlinker', `-rpath-link=${path.dirname(libc)}`] : []),
    ]),
  ];
  const cc = [compiler.path, ...flags];
  const gxx = path.join(
    path.dirname(compiler.path),
    path.basename(compiler.path).replace(/g?cc(?!.*cc)/, 'g++'),
  );
  return {
    tuple,
    compiler,
    cc,
    cxx: isClang ? [compiler.path, '--driver-mode=g++', ...flags] : [gxx, ...flags],
    binaryTools: Object.fromEntries(
      BINARY_TOOLS.map((name) => [name, binaryTool(name, compiler, tuple)]),
    ),
    // GNU ld knows its target without being told, which `ld -r -b binary` relies on.
    linker: which(`${tuple.gnuTriple}-ld`) ?? linker?.path,
    assembler: which(`${tuple.gnuTriple}-as`),
    ...libraries,
  };
}

function binaryTool(
  name: string,
  { family, path: file, major }: Compiler,
  { gnuTriple }: Tuple,
): string | undefined {
  const llvm = [
    `${path.dirname(realpathSync(file))}/llvm-${name}`,
    `llvm-${name}-${major}`,
    `llvm-${name}`,
  ];
  const gnu = [`${gnuTriple}-${name}`];
  return (family === 'clang' ? [...llvm, ...gnu] : [...gnu, ...llvm]).map(which).find(Boolean);
}

/** The folders in which pkg-config may look. None of them describes a library of the host. */
export function pkgConfigFolders(libraryRoot: string, tuple: Tuple): string[] {
  const names = ['lib/pkgconfig', `lib/${multiarchOf(tuple)}/pkgconfig`, 'share/pkgconfig'];
  // `usr` comes first, since a path with `..` in it goes astray if it starts in the link `lib`.
  return [`${libraryRoot}/usr`, libraryRoot].flatMap((prefix) =>
    names.map((name) => `${prefix}/${name}`),
  );
}
