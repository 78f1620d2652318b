// Says which types each psABI leaves open. Neither compiler is wrong about such a type, but it is
// still unsafe in an interface between them. docs/abi.md names the documents that this follows.
import { FEATURES, featuresOf, type FeatureName } from '../signatures/features.ts';
import { typesOf, type Signature } from '../signatures/types.ts';

interface PsAbi {
  open: FeatureName[];
  /** The sizes of the vectors that it defines. Without this, it defines all. */
  vectorBytes?: number[];
  /** The flag that turns on the registers for a vector of each size, where they may be off. */
  vectorFlags?: Record<number, string>;
}

const EXTENSIONS: FeatureName[] = ['empty', 'zeroLength', 'packed'];

/** The keys are the tuples' `arch`. */
const PS_ABIS: Record<string, PsAbi> = {
  aarch64: { open: EXTENSIONS, vectorBytes: [8, 16] },
  arm: {
    open: EXTENSIONS,
    vectorBytes: [8, 16],
    vectorFlags: { 8: '-mfpu=neon', 16: '-mfpu=neon' },
  },
  i386: {
    open: EXTENSIONS,
    vectorBytes: [8, 16, 32],
    vectorFlags: { 8: '-msse2', 16: '-msse2', 32: '-mavx' },
  },
  x86_64: { open: ['zeroLength'], vectorBytes: [8, 16, 32], vectorFlags: { 32: '-mavx' } },
  powerpc64: {
    open: ['empty', 'zeroLength', 'bitInt'],
    vectorBytes: [16],
    vectorFlags: { 16: '-maltivec' },
  },
  riscv: { open: [] },
  loongarch64: { open: ['bitInt'], vectorBytes: [16, 32] },
  s390x: { open: EXTENSIONS },
};

/** For an architecture that is not listed, only what ISO C lacks is taken to be open. */
const UNLISTED: PsAbi = { open: EXTENSIONS, vectorBytes: [] };

export function openTypesIn(signature: Signature, arch: string): string[] {
  const { open, vectorBytes } = PS_ABIS[arch] ?? UNLISTED;
  const sizes = typesOf(signature).flatMap((type) =>
    type.kind === 'vector' && vectorBytes?.includes(type.bytes) === false ? type.bytes : [],
  );
  return [
    ...featuresOf(signature).flatMap((name) => (open.includes(name) ? FEATURES[name].title : [])),
    ...Array.from(new Set(sizes), (bytes) => `vectors of ${bytes} bytes`),
  ];
}

/** A psABI puts vectors in their own registers. Without those, each compiler goes its own way. */
export const vectorFlagFor = (signature: Signature, arch: string): string | undefined =>
  typesOf(signature)
    .map((type) => (type.kind === 'vector' ? PS_ABIS[arch]?.vectorFlags?.[type.bytes] : undefined))
    .find(Boolean);
