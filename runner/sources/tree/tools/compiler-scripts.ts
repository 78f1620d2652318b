// A tree is configured with small scripts as its compilers. A project cannot drop or override the
// flags in a script, and a command that calls the compiler by hand builds for the tuple too.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join, quote } from 'shlex';
import { choosesLinker } from '../../../build/compiler-flags.ts';
import { sanitizerLinkFlags, withSanitizers } from '../../../build/sanitizer-flags.ts';
import { isFolder } from '../../../host/files/files.ts';
import { searchPath, which } from '../../../host/process/which.ts';
import { unique } from '../../../model/collections.ts';
import { libraryFolderOf, processorName } from '../../../model/tuple.ts';
import type { Sanitizer } from '../../../model/sanitizer.ts';
import { withoutUnusedWarning, type CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import { cpuinfoText, usualNames } from './usual-names.ts';

export interface UserFlags {
  opt: string;
  /** Paths in these flags must be absolute. */
  cflags: string[];
  ldflags: string[];
  /** With `--sanitize`, the sanitizers and the object that holds their handlers. */
  sanitizing?: { sanitizers: Sanitizer[]; handlers: Buffer };
}

/** Test frameworks whose installed headers suit every processor, so a cross build may use them. */
const PORTABLE = [
  ...['catch2', 'doctest', 'gtest', 'gmock'].map((name) => `/usr/include/${name}`),
  ...['Catch2', 'doctest'].map((name) => `/usr/lib/cmake/${name}`),
];

export interface ToolScripts {
  /** The tools, with the scripts as their compilers. */
  tools: CrossTools;
  /** The content of each script, and of any object that the scripts link, by path. */
  files: Record<string, string | Buffer>;
  /** The folder that the compilers take for `/`, which hides the host's headers and libraries. */
  sysroot: string | undefined;
  /** The folder with the scripts that have the tools' usual names. */
  commandFolder: string;
  /** The variables that lead a sub-build to these scripts, and name the machine. */
  env: Record<string, string>;
  /** The file that stands for `/proc/cpuinfo`, unless the host's suits the tuple. */
  cpuinfo: string | undefined;
  /** The script with which CMake finds a C++ file's modules, if clang has the tool for that. */
  scanDeps: string | undefined;
}

/** The `machine`s whose features the host's `/proc/cpuinfo` describes. */
const HOST_MACHINES: Partial<Record<NodeJS.Architecture, string[]>> = {
  x64: ['x86_64', 'i386'],
  arm64: ['aarch64'],
};

/** On the tuple's own hardware `native` is its processor, but here the compiler would see the host's. */
const DROPS_NATIVE = `case $* in *=native*) for word; do
  shift
  case $word in -march=native | -mcpu=native | -mtune=native) ;; *) set -- "$@" "$word" ;; esac
done ;; esac
`;

/**
 * Meson and libtool look for libraries in the folders that GCC lists. With packages, GCC still lists the
 * host's, though it no longer searches them.
 */
function searchListing({ tuple, compiler }: CrossTools, command: string[]): string {
  if (!tuple.packages || compiler.family === 'clang') return '';
  const folders = [libraryFolderOf(tuple), 'usr/lib'].map(
    (one) => `${tuple.packages?.root}/${one}`,
  );
  return `case $* in *-print-search-dirs*)
  ${join(command)} "$@" | grep -v ^libraries:
  exec printf 'libraries: =%s\\n' ${quote(unique(folders).join(':'))} ;;
esac
`;
}

const isOurLinker = (word: string): boolean => word.startsWith('--ld-path=');

const hasOwnLinker = ({ tuple }: CrossTools, { cflags, ldflags }: UserFlags): boolean =>
  choosesLinker([...cflags, ...(tuple.own?.ldflags ?? []), ...ldflags]);

export const usesLld = (tools: CrossTools, flags: UserFlags): boolean =>
  !hasOwnLinker(tools, flags) &&
  tools.cc.some((word) => isOurLinker(word) && word.includes('ld.lld'));

export function toolScripts(tools: CrossTools, flags: UserFlags, folder: string): ToolScripts {
  const { opt, cflags, ldflags, sanitizing } = flags;
  const { compiler, tuple, showsHost, gccPrefix } = tools;
  const isLikeHost = HOST_MACHINES[process.arch]?.includes(tuple.machine);
  const sysroot = showsHost ? `${folder}/sysroot` : undefined;
  const hiding = sysroot
    ? [
        `--sysroot=${sysroot}`,
        ...(compiler.family === 'clang'
          ? withoutUnusedWarning(compiler, [`--gcc-toolchain=${gccPrefix}`])
          : []),
      ]
    : [];
  const userLinkFlags = [...(tuple.own?.ldflags ?? []), ...ldflags];
  const [sanitizers, handlers] = [sanitizing?.sanitizers ?? [], `${folder}/findings.o`];
  const linkFlags = [
    // Ninja keeps every core busy, so lld's own threads only cost time.
    ...(usesLld(tools, flags) ? ['-Wl,--threads=1'] : []),
    ...(sanitizing ? ['-Xlinker', handlers, ...sanitizerLinkFlags(sanitizers, compiler)] : []),
    ...userLinkFlags,
  ];
  // GNU as, to which a build may hand clang's assembly, refuses the `.addrsig` directive.
  const forAssembler = compiler.family === 'clang' ? ['-fno-addrsig'] : [];
  const compileFlags = [
    ...forAssembler,
    '-g',
    `-O${opt}`,
    ...withSanitizers(cflags, sanitizers, compiler),
  ];
  const addLinkFlags = `links=
for word; do
  case $word in -c | -E | -S | -M | -MM | -fsyntax-only | --precompile | *-header) links= && break ;; -o | *.[acosS] | *.cc | *.cpp) links=yes ;; esac
done
[ -z "$links" ] || set -- "$@" ${join(withoutUnusedWarning(compiler, linkFlags))}
`;
  const withoutLinker = (command: string[]): string =>
    join([
      ...command.filter((word) => !(hasOwnLinker(tools, flags) && isOurLinker(word))),
      ...hiding,
    ]);
  const lastFlags = join(withoutUnusedWarning(compiler, compileFlags));
  // A compiler that is itself a wrapper must find the real `clang`, and not the script of that name.
  const hostPath = searchPath().join(':');
  const scriptFor = (command: string[]): string =>
    `PATH=${quote(hostPath)}\n${isLikeHost ? '' : DROPS_NATIVE}${searchListing(tools, command)}${linkFlags.length > 0 ? addLinkFlags : ''}exec ${withoutLinker(command)} "$@" ${lastFlags}\n`;
  const [cc, cxx, bin] = [`${folder}/cc`, `${folder}/c++`, `${folder}/bin`];
  const ownTools = { ...tools, cc: [cc], cxx: [cxx] };
  const scanner =
    compiler.family === 'clang'
      ? which(`${path.dirname(realpathSync(compiler.path))}/clang-scan-deps`)
      : undefined;
  const scanDeps = scanner && `${folder}/clang-scan-deps`;
  const scripts = {
    [cc]: scriptFor(tools.cc),
    [cxx]: scriptFor(tools.cxx),
    ...Object.fromEntries(
      Object.entries(usualNames(ownTools)).map(([name, body]) => [`${bin}/${name}`, body]),
    ),
    // The scanner reads the compiler's command and does not run it, so it must see what is in the script.
    ...(scanDeps && {
      [scanDeps]: `for word; do
  shift
  if [ "$word" = ${quote(cxx)} ]; then set -- "$@" ${withoutLinker(tools.cxx)}; else set -- "$@" "$word"; fi
done
exec ${quote(scanner)} "$@" ${lastFlags}\n`,
    }),
  };
  const cpuinfo = isLikeHost ? undefined : `${folder}/cpuinfo`;
  // Makefiles use `$(CC)` without quotes, so a path with a space in it would fall apart.
  const commandFor = (name: string): string => (quote(bin) === bin ? `${bin}/${name}` : name);
  return {
    tools: { ...ownTools, linker: tools.linker && `${bin}/ld` },
    files: {
      ...Object.fromEntries(
        Object.entries(scripts).map(([file, body]) => [file, `#!/bin/sh\n${body}`]),
      ),
      ...(sanitizing && { [handlers]: sanitizing.handlers }),
      ...(cpuinfo && { [cpuinfo]: cpuinfoText(tuple) }),
    },
    sysroot,
    commandFolder: bin,
    env: {
      PATH: `${bin}:${hostPath}`,
      CC: commandFor('cc'),
      CXX: commandFor('c++'),
      // Unless these are set, bash gives the machine that it was built for.
      HOSTTYPE: processorName(tuple),
      MACHTYPE: tuple.triple,
    },
    cpuinfo,
    scanDeps,
  };
}

export function writeToolScripts({ files, sysroot }: ToolScripts): void {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o755 });
  }
  if (sysroot === undefined) return;
  mkdirSync(sysroot);
  for (const folder of portableFolders()) {
    mkdirSync(path.dirname(sysroot + folder), { recursive: true });
    symlinkSync(folder, sysroot + folder);
  }
}

export const portableFolders = (): string[] => PORTABLE.filter(isFolder);
