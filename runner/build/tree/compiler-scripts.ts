// A tree is configured with small scripts as its compilers. A project cannot drop or override the
// flags in a script, and a command that calls the compiler by hand builds for the tuple too.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import { isFolder } from '../../host/files/files.ts';
import type { Sanitizer } from '../../model/sanitizer.ts';
import { withoutUnusedWarning, type CrossTools } from '../../toolchain/cross/cross-tools.ts';
import { choosesLinker } from '../compiler-flags.ts';
import { withSanitizers, sanitizerLinkFlags } from '../sanitizer-flags.ts';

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

export interface CompilerScripts {
  /** The tools, with the scripts as their compilers. */
  tools: CrossTools;
  /** The content of each script, and of any object that the scripts link, by path. */
  files: Record<string, string | Buffer>;
  /** The folder that the compilers take for `/`, which hides the host's headers and libraries. */
  sysroot: string | undefined;
}

export function compilerScriptsOf(
  tools: CrossTools,
  { opt, cflags, ldflags, sanitizing }: UserFlags,
  folder: string,
): CompilerScripts {
  const { compiler, tuple, libraryRoot, gccPrefix } = tools;
  const sysroot =
    libraryRoot === `${gccPrefix}/${tuple.gnuTriple}` && !tuple.own?.sysroot
      ? `${folder}/sysroot`
      : undefined;
  const hiding = sysroot
    ? [
        `--sysroot=${sysroot}`,
        ...(compiler.family === 'clang'
          ? withoutUnusedWarning(compiler, [`--gcc-toolchain=${gccPrefix}`])
          : []),
      ]
    : [];
  const words = (list: string[]): string => list.map(quote).join(' ');
  const userLinkFlags = [...(tuple.own?.ldflags ?? []), ...ldflags];
  const isOurLinker = (word: string): boolean => word.startsWith('--ld-path=');
  const hasOwnLinker = choosesLinker([...cflags, ...userLinkFlags]);
  // Ninja keeps every core busy, so lld's own threads only cost time.
  const usesLld =
    !hasOwnLinker && tools.cc.some((word) => isOurLinker(word) && word.includes('ld.lld'));
  const [sanitizers, handlers] = [sanitizing?.sanitizers ?? [], `${folder}/findings.o`];
  const linkFlags = [
    ...(usesLld ? ['-Wl,--threads=1'] : []),
    ...(sanitizing ? ['-Xlinker', handlers, ...sanitizerLinkFlags(sanitizers, compiler)] : []),
    ...userLinkFlags,
  ];
  const compileFlags = ['-g', `-O${opt}`, ...withSanitizers(cflags, sanitizers, compiler)];
  const addLinkFlags = `links=
for word; do
  case $word in -c | -E | -S | -M | -MM | -fsyntax-only | --precompile | *-header) links= && break ;; -o) links=yes ;; esac
done
[ -z "$links" ] || set -- "$@" ${words(withoutUnusedWarning(compiler, linkFlags))}
`;
  const scriptFor = (command: string[]): string => `#!/bin/sh
${linkFlags.length > 0 ? addLinkFlags : ''}exec ${words([...command.filter((word) => !(hasOwnLinker && isOurLinker(word))), ...hiding])} "$@" ${words(withoutUnusedWarning(compiler, compileFlags))}
`;
  const [cc, cxx] = [`${folder}/cc`, `${folder}/c++`];
  return {
    tools: { ...tools, cc: [cc], cxx: [cxx] },
    files: {
      [cc]: scriptFor(tools.cc),
      [cxx]: scriptFor(tools.cxx),
      ...(sanitizing && { [handlers]: sanitizing.handlers }),
    },
    sysroot,
  };
}

export function writeCompilerScripts({ files, sysroot }: CompilerScripts): void {
  for (const [file, content] of Object.entries(files))
    writeFileSync(file, content, { mode: 0o755 });
  if (sysroot === undefined) return;
  mkdirSync(sysroot);
  for (const folder of portableFolders()) {
    mkdirSync(path.dirname(sysroot + folder), { recursive: true });
    symlinkSync(folder, sysroot + folder);
  }
}

export const portableFolders = (): string[] => PORTABLE.filter(isFolder);
