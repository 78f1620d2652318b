import { Cursor, type Encoding } from './cursor.ts';

/** Where the emulator put a program and its loader, as the ELF auxiliary vector tells. */
export interface LoadAddresses {
  /** The program's entry point, which reveals where a position-independent program was loaded. */
  entry: bigint | undefined;
  /** The address of the dynamic loader. A static program has none. */
  loaderBase: bigint | undefined;
  /** The address of the vDSO, a library with no file that newer emulators map into a process. */
  vdsoBase: bigint | undefined;
}

const AT_NULL = 0n;
const AT_BASE = 7n;
const AT_ENTRY = 9n;
const AT_SYSINFO_EHDR = 33n;

export function readLoadAddresses(vector: Uint8Array, encoding: Encoding): LoadAddresses {
  const cursor = new Cursor(vector, encoding);
  const values = new Map<bigint, bigint>();
  while (!cursor.isAtEnd && !values.has(AT_NULL)) {
    values.set(cursor.word(), cursor.word());
  }
  return {
    entry: values.get(AT_ENTRY),
    loaderBase: values.get(AT_BASE) || undefined,
    vdsoBase: values.get(AT_SYSINFO_EHDR),
  };
}
