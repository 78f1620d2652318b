// Describes a toolchain in the language of each build system.
import { join, quote } from 'shlex';
import { which } from '../../host/process/which.ts';
import { processorName } from '../../model/tuple.ts';
import { pkgConfigFolders, type CrossTools } from './cross-tools.ts';

export interface CrossFileOptions {
  /** The command that runs the tuple's programs. Leave it out if they start like the host's. */
  emulator?: string[];
  /** Folders besides the tuple's own in which libraries and headers may be found. */
  searchRoots?: string[];
}

const lines = (...parts: (string | string[])[]): string => `${parts.flat().join('\n')}\n`;

export const cmakeString = (text: string): string => `"${text.replace(/[\\"$]/g, '\\$&')}"`;

const cmakeSet = (name: string, values: string[]): string =>
  `set(${name} ${values.map(cmakeString).join(' ')})`;

/** CMake splits a compiler's own flags at each space, so any with one go where it quotes them. */
function cmakeCompiler(language: string, [file = '', ...flags]: string[]): string[] {
  const isSpaced = (flag: string, at: number): boolean =>
    /\s/.test(flag === '-Xlinker' ? (flags[at + 1] ?? '') : flag);
  const spaced = flags.filter(isSpaced);
  const sysroot = spaced.flatMap((flag) => /^--sysroot=(.*)/s.exec(flag)?.[1] ?? []);
  const others = spaced.filter((flag) => !flag.startsWith('--sysroot='));
  return [
    cmakeSet(`CMAKE_${language}_COMPILER`, [
      file,
      ...flags.filter((flag, at) => !isSpaced(flag, at)),
    ]),
    ...sysroot.map((folder) => cmakeSet('CMAKE_SYSROOT', [folder])),
    ...(others.length > 0 ? [cmakeSet(`CMAKE_${language}_FLAGS_INIT`, [join(others)])] : []),
  ];
}

/** With these, CMake takes programs from the host, and all else from the tuple. */
const FIND_MODES = ['PROGRAM', 'LIBRARY', 'INCLUDE', 'PACKAGE'].map((kind) => [
  `CMAKE_FIND_ROOT_PATH_MODE_${kind}`,
  kind === 'PROGRAM' ? 'NEVER' : 'ONLY',
]);

export function cmakeToolchainFile(
  tools: CrossTools,
  { emulator, searchRoots = [] }: CrossFileOptions,
): string {
  const { tuple, cc, cxx, binaryTools, libraryRoot } = tools;
  const archivers = (['ar', 'ranlib'] as const).flatMap((name) =>
    ['C', 'CXX'].map((language) => [`${language}_COMPILER_${name}`, binaryTools[name]]),
  );
  const usable = [
    ...Object.entries(binaryTools),
    ['linker', tools.linker],
    ...(tools.compiler.family === 'clang' ? archivers : []),
  ];
  return lines(
    'set(CMAKE_SYSTEM_NAME Linux)',
    cmakeSet('CMAKE_SYSTEM_PROCESSOR', [processorName(tuple)]),
    cmakeCompiler('C', cc),
    cmakeCompiler('CXX', cxx),
    cmakeCompiler('ASM', cc),
    usable.flatMap(([name = '', file]) =>
      file ? `set(CMAKE_${name.toUpperCase()} ${cmakeString(file)} CACHE FILEPATH "")` : [],
    ),
    emulator
      ? cmakeSet('CMAKE_CROSSCOMPILING_EMULATOR', emulator)
      : [
          '# The programs start as they would on real hardware, so the project need leave nothing out.',
          'set(CMAKE_CROSSCOMPILING FALSE CACHE BOOL "")',
          'if(CMAKE_CROSSCOMPILING)',
          '  set(CMAKE_CROSSCOMPILING_EMULATOR /usr/bin/env)',
          'endif()',
        ],
    libraryRoot === undefined
      ? []
      : [
          `list(APPEND CMAKE_FIND_ROOT_PATH ${[libraryRoot, ...searchRoots].map(cmakeString).join(' ')})`,
          ...FIND_MODES.map(([name, mode]) => `set(${name} ${mode})`),
          cmakeSet('ENV{PKG_CONFIG_LIBDIR}', [
            pkgConfigFolders(libraryRoot, tools.tuple).join(':'),
          ]),
          // A tree's environment is clean already, and a preset may have set this on purpose.
          ...(emulator ? ['unset(ENV{PKG_CONFIG_PATH})'] : []),
        ],
  );
}

/** Meson reads a machine file's strings literally, so only a quote needs care. */
const mesonString = (text: string): string => (text.includes("'") ? `'''${text}'''` : `'${text}'`);
const mesonList = (words: string[]): string => `[${words.map(mesonString).join(', ')}]`;

export const mesonBinaries = (commands: Record<string, string[] | '' | undefined>): string[] =>
  Object.entries(commands).flatMap(([name, words]) =>
    words ? `${name} = ${mesonList(words)}` : [],
  );

const MESON_FAMILIES: Record<string, string> = {
  i386: 'x86',
  thumb: 'arm',
  powerpc: 'ppc',
  powerpc64: 'ppc64',
};

/** pkgconf puts a backslash before each byte of a letter such as `é`, and Meson dies of that. */
const UNESCAPES_LETTERS = String.raw`answer=$("$@") && printf %s "$answer" | LC_ALL=C sed "s/[\\]\([^ -~]\)/\1/g"`;

function pkgConfigForMeson(libraryRoot = ''): string[] | undefined {
  const file = which('pkg-config');
  if (!file) return undefined;
  return /[^ -~]/.test(libraryRoot) ? ['/bin/sh', '-c', UNESCAPES_LETTERS, 'sh', file] : [file];
}

export function mesonCrossFile(
  tools: CrossTools,
  { emulator, searchRoots = [] }: CrossFileOptions,
): string {
  const { tuple, cc, cxx, binaryTools, libraryRoot } = tools;
  const [pkgConfig, cmake] = [pkgConfigForMeson(libraryRoot), which('cmake')];
  const binaries = {
    c: cc,
    cpp: cxx,
    ...Object.fromEntries(
      Object.entries(binaryTools).map(([name, file]) => [name, file && [file]]),
    ),
    // Meson 1.3 renamed this key, and takes both if they agree.
    pkgconfig: pkgConfig,
    'pkg-config': pkgConfig,
    cmake: cmake && [cmake],
    exe_wrapper: emulator,
  };
  return lines(
    '[binaries]',
    mesonBinaries(binaries),
    '\n[properties]',
    `needs_exe_wrapper = ${emulator !== undefined}`,
    libraryRoot === undefined
      ? []
      : [
          `pkg_config_libdir = ${mesonList(pkgConfigFolders(libraryRoot, tuple))}`,
          // Meson asks CMake for a dependency that pkg-config lacks, and CMake would find the host's.
          '\n[cmake]',
          `CMAKE_FIND_ROOT_PATH = ${mesonList([libraryRoot, ...searchRoots])}`,
          ...FIND_MODES.map(([name, mode]) => `${name} = '${mode}'`),
        ],
    '\n[host_machine]',
    "system = 'linux'",
    `cpu_family = '${MESON_FAMILIES[tuple.machine] ?? tuple.machine}'`,
    `cpu = '${processorName(tuple)}'`,
    `endian = '${tuple.traits.includes('big-endian') ? 'big' : 'little'}'`,
  );
}

/** Assignments that a shell can read, for Make and Autotools. */
export function environmentLines(tools: CrossTools): string {
  const { cc, cxx, binaryTools, libraryRoot } = tools;
  const variables = {
    CC: join(cc),
    CXX: join(cxx),
    // libtool builds no shared library if the linker that it finds is the host's.
    LD: tools.linker,
    ...Object.fromEntries(
      Object.entries(binaryTools)
        // A Makefile may have a variable of such a name for something else.
        .filter(([name]) => !['size', 'strings'].includes(name))
        .map(([name, file]) => [name.toUpperCase(), file]),
    ),
    ...(libraryRoot && {
      PKG_CONFIG_LIBDIR: pkgConfigFolders(libraryRoot, tools.tuple).join(':'),
      PKG_CONFIG_PATH: '',
    }),
  };
  return lines(
    Object.entries(variables).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${quote(value)}`,
    ),
  );
}
