// A sub-build, such as a Makefile that a custom target runs, looks for `cc` or `ld` on the PATH. These
// scripts come first there, so that it finds the tuple's tools.
import { cpus } from 'node:os';
import path from 'node:path';
import { join, quote } from 'shlex';
import { versionedNames, versionsOf, which } from '../../../host/process/which.ts';
import { hasMusl, type Tuple } from '../../../model/tuple.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';

/** The `-m` option with which the host's own compiler calls the linker. */
const HOST_EMULATIONS: Partial<Record<NodeJS.Architecture, string>> = {
  x64: 'elf_x86_64',
  arm64: 'aarch64linux',
};

const exec = (command: string[]): string => `exec ${join(command)} "$@"\n`;

/** Gives the body of the script for each name. `tools` must have the tree's own compilers. */
export function usualNames({
  tuple,
  libc,
  libraryRoot,
  cc,
  cxx,
  binaryTools,
  linker,
  assembler,
}: CrossTools): Record<string, string> {
  const versioned = versionedNames();
  const withVersions = (name: string): string[] => [
    name,
    ...versionsOf(name, versioned).map((file) => path.basename(file)),
  ];
  const named = (names: string[], command: string[]): [string, string][] =>
    names.map((name) => [name, exec(command)]);
  // A compiler for the host, as for Meson's `native: true`, finds `as` and `ld` on the PATH too.
  const [hostAs, hostLd, getconf] = ['as', 'ld', 'getconf'].map(which);
  const asForHost = hostAs ? `[ -z "$COLLECT_GCC" ] || ${exec([hostAs])}` : '';
  const ldForHost = hostLd
    ? `case " $* " in *' -m ${HOST_EMULATIONS[process.arch]} '*) ${exec([hostLd])}esac\n`
    : '';
  return Object.fromEntries([
    ...named(['cc', ...withVersions('gcc'), ...withVersions('clang')], cc),
    ...named(['c++', ...withVersions('g++'), ...withVersions('clang++')], cxx),
    ...named(['c89'], [...cc, '-std=c89']),
    ...named(['c99'], [...cc, '-std=c99']),
    ['cpp', `${CPP_ARGUMENTS}${exec([...cc, '-E', '-x', 'c'])}`],
    ['as', asForHost + exec(assembler ? [assembler] : [...cc, '-c', '-x', 'assembler'])],
    ...(getconf ? [['getconf', getconfAnswers(tuple) + exec([getconf])]] : []),
    ...(libc && libraryRoot ? [['ldd', lddScript(path.dirname(libc))]] : []),
    ...(linker ? [['ld', ldForHost + linkerScript(linker, cc, libc)]] : []),
    ...Object.entries(binaryTools).flatMap(([name, file]) => (file ? named([name], [file]) : [])),
  ]) as Record<string, string>;
}

const getconfAnswers = (tuple: Tuple): string => `case $1 in
  LONG_BIT) exec echo ${tuple.traits.includes('64bit') ? 64 : 32} ;;
  PAGESIZE | PAGE_SIZE) exec echo ${tuple.arch === 'sparc64' ? 8192 : 4096} ;;
  ${hasMusl(tuple) ? 'GNU_*) exit 1 ;;' : ''}
esac
`;

/** Unlike the tuple's own linker, lld must be told the processor and where the libraries are. */
const linkerScript = (linker: string, cc: string[], libc: string | undefined): string =>
  path.basename(linker).includes('lld') && libc
    ? `emulation=$(${join(cc)} -### -x c /dev/null 2>&1 | sed -n 's/.* "-m" "\\([^"]*\\)".*/\\1/p')
exec ${quote(linker)} \${emulation:+-m "$emulation"} "$@" ${quote(`-L${path.dirname(libc)}`)}\n`
    : exec([linker]);

/**
 * The host's `ldd` would say that a program for the tuple needs no library, so its own loader is asked.
 * That lies beside the C library, or else in `lib64`.
 */
const lddScript = (
  libraries: string,
): string => `for loader in ${quote(libraries)}/ld*.so.[0-9] ${quote(libraries)}64/ld*.so.[0-9]; do
  [ ! -f "$loader" ] || break
done
for file; do
  case $file in --version) exec "$loader" --version ;; -*) continue ;; */*) ;; *) file=./$file ;; esac
  "$loader" --list "$file" || exit 1
done
`;

/** Unlike a compiler, `cpp` reads its standard input if no file is named, and writes to a second file. */
const CPP_ARGUMENTS = `files=0 previous=
for word; do
  shift
  case $previous in -[DUIox] | -i[a-z]* | -M[FTQ]) ;; *)
    case $word in -?*) ;; *) files=$((files + 1)) && [ $files = 2 ] && set -- "$@" -o ;; esac ;;
  esac
  set -- "$@" "$word" && previous=$word
done
[ $files != 0 ] || set -- "$@" -
`;

/** What a bundled tuple's processor has, or else any of its machine, by the names that Linux gives. */
const FEATURES: Record<string, string> = {
  aarch64: 'fp asimd',
  arm: 'half thumb fastmult vfp edsp neon vfpv3 tls',
  armel: 'swp half thumb fastmult edsp',
  thumb: 'half thumb fastmult vfp edsp neon vfpv3 tls',
};

/** A `/proc/cpuinfo` for the tuple. It has the host's number of cores, and none of its features. */
export const cpuinfoText = ({ base, machine }: Tuple): string =>
  cpus()
    .map(
      (_, index) =>
        `processor\t: ${index}\nFeatures\t: ${FEATURES[base] ?? FEATURES[machine] ?? ''}\n\n`,
    )
    .join('');
