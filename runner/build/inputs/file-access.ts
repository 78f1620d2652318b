// Nothing reports which files a case opens as it runs. `--changed` therefore leaves a case out only
// if no source or library of it has the means to open one. A false alarm costs one more run.
import path from 'node:path';
import { isInside } from '../../host/files/paths.ts';
import { RECORDED_FOLDERS } from '../compiler-flags.ts';

const MEANS = [
  // The C library's functions that take a path, or that read files of their own.
  String.raw`\w*open(?:at2?|dir|_by_handle_at)?|[lf]?x?stat(?:at|x|v?fs)?|(?:f|e|euid)?access(?:at)?`,
  String.raw`readlink(?:at)?|realpath|canonicalize_file_name|scandir(?:at)?|glob|wordexp|n?ftw|pathconf|mk\w*temps?`,
  String.raw`(?:sym|un)?link(?:at)?|rename(?:at2?)?|remove|creat|truncate|(?:mk|rm|ch)dir(?:at)?|chroot`,
  String.raw`(?:mkfifo|mknod|f?chmod|[fl]?chown|f?utime(?:n?s)?)(?:at)?|\w*(?:get|list)xattr|inotify_\w+`,
  String.raw`(?:set|new)locale|tzset|(?:local|mk|c)time(?:_r)?|get(?:pw|gr|host|serv|addr)\w+|\w*gettext|setmntent`,
  // Another process can read files for it.
  String.raw`f?exec[lv][pe]*(?:at)?|system|posix_spawnp?|connect|sendto|dlsym`,
  String.raw`\w*fstream|\w*filebuf|filesystem|locale`,
  // System calls that are made by hand.
  String.raw`syscall|sysenter|svc|swi|ecall|scv?|int\s+\$?(?:0x80|128)|insn|inst|kit_linux_call`,
];
const MEANS_OF_ACCESS = new RegExp(
  String.raw`(?:\b|\\[nt])(?:__)?(?:${MEANS.join('|')})(?:64|_time64)?\b`,
);

/** The headers of the C and C++ libraries, Linux and the compilers only declare those functions. */
const SYSTEM_HEADER =
  /part of (?:the GNU (?:C|ISO C\+\+) Library|GCC|the LLVM Project)|Linux-syscall-note/i;

const SYSTEM_LIBRARY =
  /^(?:S?crt(?:1|i|n|begin\w?|end\w?)\.o|lib(?:c|m|m-[\d.]+|mvec|gcc|gcc_eh|stdc\+\+|atomic|pthread|dl|rt)\.a)$/;

/** `code` gives the text without its comments, which takes longer. */
export const textMayOpenFiles = (text: string, code: () => string): boolean =>
  !SYSTEM_HEADER.test(text.slice(0, 2000)) &&
  MEANS_OF_ACCESS.test(text) &&
  MEANS_OF_ACCESS.test(code());

export const macrosMayOpenFiles = (command: string[]): boolean =>
  command.some((word, at) => command[at - 1] === '-D' && MEANS_OF_ACCESS.test(word));

/** The runtime and the bundled cases open nothing of the user's. */
export const isOurs = (file: string): boolean =>
  RECORDED_FOLDERS.some(({ real }) => isInside(real, file));

export const isSystemLibrary = (file: string): boolean => SYSTEM_LIBRARY.test(path.basename(file));
