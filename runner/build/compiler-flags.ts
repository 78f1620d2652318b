import { argumentFor, isInside } from '../host/files/paths.ts';
import { packagePath } from '../host/package.ts';
import type { ProgramSources } from '../model/test.ts';
import { hasUsualExtension, languageOf } from '../model/text/language.ts';
import { packagesIn, tupleFlagsOf, type TuplePackages } from '../model/tuple.ts';
import { KEEP_FRAMES } from '../toolchain/cross/cross-tools.ts';
import { aimingFlags } from '../toolchain/libraries.ts';
import type { Compiler, Linker, Toolchain } from '../toolchain/toolchain.ts';
import { coverageFlags, coverageLinkFlags } from './coverage-flags.ts';
import type { BuildRequest } from './method.ts';
import { sanitizerLinkFlags } from './sanitizer-flags.ts';
import { replacesScript } from './script-entry.ts';

export const RUNTIME_FOLDER = packagePath('toolchains/runtime');
export const INCLUDE_FOLDER = `${RUNTIME_FOLDER}/include`;
export const ARCH_FOLDER = `${RUNTIME_FOLDER}/arch`;
export const BUNDLED_FOLDER = packagePath('cases');

export const RECORDED_SYSROOT = '/kit-rt/sysroot';

/**
 * Programs record these fixed paths in place of kit-rt's real folders, so that their bytes do not
 * depend on where kit-rt is installed.
 */
export const RECORDED_FOLDERS = [
  { real: RUNTIME_FOLDER, recorded: '/kit-rt/runtime' },
  { real: BUNDLED_FOLDER, recorded: '/kit-rt/cases' },
];

/** A sysroot of packages lies in the user's data folder, whose path must not get into a program either. */
export const recordedFoldersOf = (packages: TuplePackages | undefined): typeof RECORDED_FOLDERS => [
  ...RECORDED_FOLDERS,
  ...(packages ? [{ real: packages.root, recorded: RECORDED_SYSROOT }] : []),
];

const BARE_CPP = ['-fno-exceptions', '-fno-rtti', '-include', `${INCLUDE_FOLDER}/kit/test_main.h`];

/** These let a hosted case's runtime see each status with which the case tries to end. */
const WRAP_EXITS = '-Wl,--wrap=exit,--wrap=quick_exit,--wrap=_exit,--wrap=_Exit';
/** `main` may be in an archive that the linker has passed by the time the runtime asks for it. */
const WRAP_DYNAMIC_EXITS = '-Wl,--wrap=__cxa_atexit,--wrap=main,--undefined=main';

const LINKER_OPTIONS: Record<Linker['kind'], string[]> = {
  bfd: [],
  lld: ['-Wl,--threads=1'],
  mold: ['-Wl,--no-fork,--no-threads'],
};

export const hasCpp = (files: string[]): boolean =>
  files.some((file) => languageOf(file) === 'c++');

export const mainFileFlags = (name: string): string[] =>
  ['-main-file-name', name].flatMap((word) => ['-Xclang', word]);

/** The flags that the cases and the runtime share. */
export function targetFlags(
  { tuple, mode, libraryFlags, parts }: Toolchain,
  compiler: Compiler,
  root: string,
  hasCoverage = false,
): string[] {
  const isClang = compiler.family === 'clang';
  const freestanding = [
    '-ffreestanding',
    ...(isClang ? ['-nostdlibinc'] : []),
    '-fno-pic',
    '-fno-stack-protector',
    ...tuple.freestandingFlags,
  ];
  return [
    ...aimingFlags({ tuple, mode, compiler, libraryFlags }),
    ...(mode === 'freestanding' ? freestanding : []),
    ...((isClang && parts?.clangFlags) || []),
    ...(parts?.compileFlags ?? []),
    ...tupleFlagsOf(tuple, mode),
    ...KEEP_FRAMES,
    '-g',
    // A batch cannot give each source its own main file name. Every build therefore uses one fixed
    // name, so that batched and ordinary compiles give the same bytes. Coverage needs the real
    // names, which tell one file's static functions from another's.
    ...(isClang && !hasCoverage ? mainFileFlags('unit') : []),
    isClang ? '-ffile-compilation-dir=.' : `-ffile-prefix-map=${root}=.`,
    ...recordedFoldersOf(packagesIn(tuple, mode)).map(
      ({ real, recorded }) => `-ffile-prefix-map=${real}=${recorded}`,
    ),
  ];
}

export function compileFlags(request: BuildRequest, compiler: Compiler, root: string): string[] {
  const { toolchain, opt, files, cflags, hasCoverage } = request;
  const isBareCpp = toolchain.mode === 'freestanding' && hasCpp(files);
  return [
    ...targetFlags(toolchain, compiler, root, hasCoverage),
    ...(hasCoverage && compiler.family === 'clang' ? coverageFlags(toolchain.tuple) : []),
    ...(isBareCpp ? BARE_CPP : []),
    `-O${opt}`,
    ...cflags,
    `-I${INCLUDE_FOLDER}`,
  ];
}

export const choosesLinker = (flags: string[]): boolean =>
  flags.some((flag) => /^(?:-fuse-ld=|--ld-path=)/.test(flag));

/**
 * Whether to try lld before the faster linkers. Any linker option that does not just select
 * libraries is assumed to be written for lld. Assembly files need lld because GNU ld records the
 * random name of their temporary objects, so that no two builds would be the same.
 */
export const prefersLld = ({ files, cflags, ldflags }: ProgramSources): boolean =>
  files.some((file) => languageOf(file)?.startsWith('assembler')) ||
  ldflags.some((flag) => flag.startsWith('-') && !/^-(?:[lL]|pthread$)/.test(flag)) ||
  cflags.some((flag) => /^-(?:flto|Wl,|Xlinker)/.test(flag));

export const userLinkFlags = ({ toolchain, ldflags }: BuildRequest): string[] => [
  ...(toolchain.tuple.own?.ldflags ?? []),
  ...ldflags,
];

/** How a program is linked: the options before the user's flags, and the libraries after them. */
interface Linkage {
  options: string[];
  libraries: string[];
}

function linkageOnLinux(request: BuildRequest): Linkage {
  const { tuple, mode, mendedLibraries } = request.toolchain;
  const entry = request.hasOwnEntry ? [] : ['-Wl,-e,_start'];
  const options = mode === 'hosted' ? [WRAP_EXITS] : ['-nostdlib', ...entry];
  // A fixed address lets `__kit_backtrace` name the functions, as it does in a static program.
  const linkage = request.isDynamic ? ['-no-pie', WRAP_DYNAMIC_EXITS] : ['-static'];
  const libraries =
    mode === 'hosted'
      ? [...(hasCpp(request.files) ? ['-lstdc++'] : []), '-lm']
      : tuple.traits.filter((trait) => trait === 'libgcc').map(() => '-lgcc');
  const search = mendedLibraries ? [`-L${mendedLibraries}`] : [];
  return { options: [...linkage, ...options], libraries: [...search, ...libraries] };
}

function linkageWith(parts: NonNullable<Toolchain['parts']>, userFlags: string[]): Linkage {
  const script = replacesScript(userFlags) ? [] : ['-Xlinker', `--script=${parts.linkerScript}`];
  return { options: [...parts.linkFlags, ...script], libraries: parts.libraries };
}

/** The flags that follow the input files in a link command. */
export function linkFlags(request: BuildRequest, linker: Linker | undefined): string[] {
  const { tuple, compiler, parts } = request.toolchain;
  const userFlags = userLinkFlags(request);
  const isOurChoice = linker && !choosesLinker([...request.cflags, ...userFlags]);
  const { options, libraries } = parts ? linkageWith(parts, userFlags) : linkageOnLinux(request);
  return [
    ...((isOurChoice && linker.kind === 'lld' && parts?.lldFlags) || []),
    ...(isOurChoice ? [`--ld-path=${linker.path}`, ...LINKER_OPTIONS[linker.kind]] : []),
    ...options,
    ...sanitizerLinkFlags(request.sanitizers ?? [], compiler),
    ...(request.hasCoverage
      ? coverageLinkFlags(tuple, !!isOurChoice && linker.kind === 'lld')
      : []),
    ...userFlags,
    ...libraries,
  ];
}

/**
 * The path to put on a tool's command line. kit-rt's own files keep their absolute path, which
 * `RECORDED_FOLDERS` maps to a fixed one. Other files are named relative to the project root.
 */
export const pathForTools = (file: string, root: string): string =>
  RECORDED_FOLDERS.some(({ real }) => isInside(real, file)) ? file : argumentFor(root, file);

/** Lists the input files, with `-x` before any whose extension could be misread, such as `.C`. */
export function inputArguments(files: string[], root: string, objects: string[] = []): string[] {
  let current = 'none';
  const sources = files.flatMap((file) => {
    const language = languageOf(file) ?? 'linkable';
    const previous = current;
    current = hasUsualExtension(file) || language === 'linkable' ? 'none' : language;
    return [...(current === previous ? [] : ['-x', current]), pathForTools(file, root)];
  });
  const isLanguageLeftOn = current !== 'none' && objects.length > 0;
  return [...sources, ...(isLanguageLeftOn ? ['-x', 'none'] : []), ...objects];
}
