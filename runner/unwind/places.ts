import { memo } from '../model/collections.ts';
import type { Libraries } from './libraries.ts';
import type { ProgramImage } from './program-image.ts';
import type { CodePlace } from './step.ts';

/**
 * Makes the function that says which file an address of a process belongs to. `bias` is how far
 * above its linked addresses the program was loaded.
 */
export function placeFinder(
  program: ProgramImage,
  bias: bigint,
  libraries: Libraries | undefined,
): (address: bigint) => CodePlace {
  const known = new Map<bigint, CodePlace>();
  const find = (address: bigint): CodePlace => {
    const library = program.executable.isCode(address - bias) ? undefined : libraries?.at(address);
    return library && typeof library.opened !== 'string'
      ? { image: library.opened.image, address: address - library.bias, library }
      : { image: program, address: address - bias, library };
  };
  return (address) => memo(known, address, () => find(address));
}
