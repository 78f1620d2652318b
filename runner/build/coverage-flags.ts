import { UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';

/**
 * These go past the driver, which would link clang's own runtime. If a thread could lose an update,
 * a count that is worked out by subtraction could show a line that never ran.
 */
const COUNTING_FLAGS = [
  '-fprofile-instrument=clang',
  '-fcoverage-mapping',
  '-fprofile-update=atomic',
  // This goes before any `-ffile-prefix-map`, which would hide where the files are.
  '-fcoverage-prefix-map=/=/',
].flatMap((flag) => ['-Xclang', flag]);

/** clang would count in a naked function too, and so spoil the registers that its assembly relies on. */
const SPARES_NAKED = ['naked', '__naked__'].map(
  (name) => `-D${name}=${name},no_profile_instrument_function`,
);

export const coverageFlags = ({ arch, board }: Tuple): string[] => [
  ...COUNTING_FLAGS,
  ...(board ? SPARES_NAKED : []),
  // The register allocator that clang uses at O0 can run out of registers for an atomic add.
  ...(arch === 'arm' ? ['-mllvm', '-optimize-regalloc'] : []),
];

/** A project compiles in many folders, so each file must be recorded with its real one. */
export const projectCoverageFlags = (tuple: Tuple): string[] => [
  ...coverageFlags(tuple),
  '-Xclang',
  '-fcoverage-compilation-dir=',
];

const ADDS_64_BITS_ITSELF = ['i386', 'arm'];

/** Whether the compiler calls a helper to add to a counter. The runtime then stands in for that. */
export const wrapsWideAdd = ({ traits, arch }: Tuple): boolean =>
  traits.includes('32bit') && !ADDS_64_BITS_ITSELF.includes(arch);

export const coverageDefines = (tuple: Tuple): string[] => [
  '-DKIT_COVERAGE',
  ...(wrapsWideAdd(tuple) ? ['-DKIT_WRAPS_WIDE_ADD'] : []),
];

export const coverageLinkFlags = (tuple: Tuple, usesLld: boolean): string[] => [
  ...(wrapsWideAdd(tuple) ? ['-Wl,--wrap=__atomic_fetch_add_8'] : []),
  // lld would drop the counters of a weak function that another replaces, and keep its mapping.
  ...(usesLld ? ['-Wl,-z,nostart-stop-gc'] : []),
];

function whyNoCoverage({ tuple, mode, compiler }: Toolchain): string | undefined {
  const { own, traits } = tuple;
  if (traits.includes('16bit-int')) return 'clang does not instrument code for it';
  if (!compiler || own?.compile || own?.link[mode] || own?.runtime)
    return 'it has build commands or a runtime of its own, which would not pass the counts on';
  if (compiler.family === 'clang') return undefined;
  return `it reads the counters that clang makes, and the compiler is ${compiler.path}`;
}

export function requireCoverage(toolchain: Toolchain): void {
  const reason = whyNoCoverage(toolchain);
  if (reason)
    throw new UserError(
      `--coverage does not work on ${toolchain.tuple.name}: ${reason}. Choose another --tuple or --cc, or pass --no-coverage.`,
    );
}
