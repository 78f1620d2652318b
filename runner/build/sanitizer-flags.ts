import type { Sanitizer } from '../model/sanitizer.ts';
import type { Compiler } from '../toolchain/toolchain.ts';

/** Before this version, clang's check of function types needs run-time types and exists on x86 only. */
const FIRST_CLANG_TO_CHECK_FUNCTIONS = 17;

/**
 * The compiler flags for `--sanitize`. `compiler` is undefined for a tuple's own command. `vptr`
 * is left out because its handler needs the inside of the C++ library.
 */
export function sanitizerCflags(sanitizers: Sanitizer[], compiler: Compiler | undefined): string[] {
  const isOldClang =
    compiler?.family === 'clang' && compiler.major < FIRST_CLANG_TO_CHECK_FUNCTIONS;
  const flags: Record<Sanitizer, string[]> = {
    address: ['-fsanitize=address'],
    undefined: [
      '-fsanitize=undefined,float-cast-overflow',
      `-fno-sanitize=vptr${isOldClang ? ',function' : ''}`,
    ],
  };
  return sanitizers.flatMap((name) => flags[name]);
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
