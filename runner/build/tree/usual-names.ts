// A sub-build, such as a Makefile that a custom target runs, looks for `cc` or `ld` on the PATH. These
// scripts come first there, so that it finds the tuple's tools.
import { cpus } from 'node:os';
import { quote } from 'shlex';
import { which } from '../../host/process/which.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { CrossTools } from '../../toolchain/cross/cross-tools.ts';

/** The `-m` option with which the host's own compiler calls the linker. */
const HOST_EMULATIONS: Partial<Record<NodeJS.Architecture, string>> = {
  x64: 'elf_x86_64',
  arm64: 'aarch64linux',
};

const exec = (command: string[]): string => `exec ${command.map(quote).join(' ')} "$@"\n`;

/** Gives the body of the script for each name. `tools` must have the tree's own compilers. */
export function usualNames({
  cc,
  cxx,
  binaryTools,
  linker,
  assembler,
}: CrossTools): Record<string, string> {
  const named = (names: string[], command: string[]): [string, string][] =>
    names.map((name) => [name, exec(command)]);
  // A compiler for the host, as for Meson's `native: true`, finds `as` and `ld` on the PATH too.
  const [hostAs, hostLd] = ['as', 'ld'].map(which);
  const asForHost = hostAs ? `[ -z "$COLLECT_GCC" ] || ${exec([hostAs])}` : '';
  const ldForHost = hostLd
    ? `case " $* " in *' -m ${HOST_EMULATIONS[process.arch]} '*) ${exec([hostLd])}esac\n`
    : '';
  return Object.fromEntries([
    ...named(['cc', 'gcc', 'clang'], cc),
    ...named(['c++', 'g++', 'clang++'], cxx),
    ...named(['c89'], [...cc, '-std=c89']),
    ...named(['c99'], [...cc, '-std=c99']),
    ['cpp', `${CPP_ARGUMENTS}${exec([...cc, '-E', '-x', 'c'])}`],
    ['as', asForHost + exec(assembler ? [assembler] : [...cc, '-c', '-x', 'assembler'])],
    ...(linker ? [['ld', ldForHost + exec([linker])]] : []),
    ...Object.entries(binaryTools).flatMap(([name, file]) => (file ? named([name], [file]) : [])),
  ]) as Record<string, string>;
}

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

/** What every processor that qemu emulates by default has, by the names that Linux gives. */
const FEATURES: Record<string, string> = {
  aarch64: 'fp asimd',
  arm: 'half thumb fastmult vfp edsp neon vfpv3 tls',
  thumb: 'half thumb fastmult vfp edsp neon vfpv3 tls',
};

/** A `/proc/cpuinfo` for the tuple. It has the host's number of cores, and none of its features. */
export const cpuinfoText = ({ machine }: Tuple): string =>
  cpus()
    .map((_, index) => `processor\t: ${index}\nFeatures\t: ${FEATURES[machine] ?? ''}\n\n`)
    .join('');
