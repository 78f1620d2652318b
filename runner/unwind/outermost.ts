// Recognises, from a return address, the start-up code in which a walk is complete.
import type { CodePlace } from './step.ts';

/**
 * The functions in which glibc and the runtime start a thread. A walk ends at them, because their
 * callers are only assembly with no frame.
 */
const THREAD_ENTRY = /^(__libc_start_main|start_thread|clone|__kit_run_(main|thread))$/;
/** On 32-bit Arm, the code that a new thread runs lies this close after the symbol of `clone`. */
const CLONE_TAIL_SIZE = 16n;
/** The loader's entry code has no symbol. It makes its last call within this many bytes. */
const LOADER_ENTRY_SIZE = 128n;
const MIPS_LOADER_ENTRY_SIZE = 192n;

export const isThreadEntry = ({ image, address }: CodePlace): boolean =>
  THREAD_ENTRY.test(image.functionAt(address)?.name ?? '');

/** Whether the place is in a shared C library's `clone`, which calls a new thread's function. */
export const isLibraryClone = ({ image, address, library }: CodePlace): boolean =>
  library !== undefined &&
  (image.functionAt(address) ?? image.functionAt(address - CLONE_TAIL_SIZE))?.name === 'clone';

/** Whether the place is in the loader's first code, which runs the libraries' constructors. */
export function isLoaderEntry({ image, address, library }: CodePlace): boolean {
  if (!library?.isLoader) return false;
  const distance = address - image.executable.entryPoint;
  // An ordinary function may begin within that distance, but it saves its return address.
  const row = image.dwarfRow(address);
  const hasCaller = row?.rules.get(row.returnRegister)?.kind === 'saved';
  const size = image.machine.instructions === 'mips' ? MIPS_LOADER_ENTRY_SIZE : LOADER_ENTRY_SIZE;
  return distance >= 0n && distance < size && !hasCaller;
}
