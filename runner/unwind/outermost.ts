// Recognises, from a return address, the start-up code in which a walk is complete.
import type { CodePlace } from './step.ts';

/**
 * The functions in which the C libraries and the runtime start a thread. A walk ends at them, because their
 * callers are only assembly with no frame.
 */
const THREAD_ENTRY =
  /^(__libc_start_main|libc_start_main_stage2|start_thread|clone|__kit_run_(main|thread))$/;
/** On 32-bit Arm, the code that a new thread runs lies this close after the symbol of `clone`. */
const CLONE_TAIL_SIZE = 16n;
/** The loader's entry code has no symbol. It makes its last call within this many bytes. */
const LOADER_ENTRY_SIZE = 128n;
const MIPS_LOADER_ENTRY_SIZE = 192n;

export function isThreadEntry({ image, address, library }: CodePlace): boolean {
  const nameAt = (at: bigint): string => image.functionAt(at)?.name ?? '';
  // musl's loader is its whole C library. Its entries have no names there, but their neighbours have.
  const unnamed = library?.isLoader ? image.executable.unnamedCodeAround(address) : undefined;
  if (!unnamed) return THREAD_ENTRY.test(nameAt(address));
  return (
    nameAt(unnamed.end) === '__libc_start_main' || nameAt(unnamed.start - 1n) === 'pthread_exit'
  );
}

/** Whether the place is in a shared glibc's `clone` or in musl's, which call a new thread's function. */
export function isLibraryClone({ image, address, library }: CodePlace): boolean {
  const name = (image.functionAt(address) ?? image.functionAt(address - CLONE_TAIL_SIZE))?.name;
  return name === (library ? 'clone' : '__clone');
}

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
