import type { Sanitizer } from '../model/sanitizer.ts';
import type { Compiler } from '../toolchain/toolchain.ts';

export const TRAP_FLAG = /^-fsanitize-(?:trap|undefined-trap-on-error)/;

/** Before this version, clang's check of function types needs run-time types and exists on x86 only. */
const FIRST_CLANG_TO_CHECK_FUNCTIONS = 17;

/**
 * Adds the flags for `--sanitize` before the user's, which can then turn single checks off.
 * `compiler` is undefined for a tuple's own command. `vptr`
 * is left out because its handler needs the inside of the C++ library.
 */
export function withSanitizers(
  cflags: string[],
  sanitizers: Sanitizer[],
  compiler: Compiler | undefined,
): string[] {
  const isOldClang =
    compiler?.family === 'clang' && compiler.major < FIRST_CLANG_TO_CHECK_FUNCTIONS;
  const flags: Record<Sanitizer, string[]> = {
    address: ['-fsanitize=address'],
    undefined: [
      '-fsanitize=undefined,float-cast-overflow',
      `-fno-sanitize=vptr${isOldClang ? ',function' : ''}`,
    ],
  };
  // A trap would bypass the handlers, and one in a fork would then go unseen.
  const kept = sanitizers.includes('undefined')
    ? cflags.filter((flag) => !TRAP_FLAG.test(flag))
    : cflags;
  return [...sanitizers.flatMap((name) => flags[name]), ...kept];
}

/** clang has no sanitizer runtimes for foreign targets, so its programs get kit-rt's and GCC's. */
export const sanitizerLinkFlags = (
  sanitizers: Sanitizer[],
  compiler: Compiler | undefined,
): string[] =>
  compiler?.family === 'clang' && sanitizers.length > 0
    ? ['-fno-sanitize-link-runtime', ...(sanitizers.includes('address') ? ['-lasan'] : [])]
    : [];

/** These choose the handlers that the runtime is built with. */
export const sanitizerDefines = (sanitizers: Sanitizer[]): string[] =>
  sanitizers.map((name) => `-DKIT_SANITIZE_${name.toUpperCase()}`);
