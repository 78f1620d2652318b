export interface Frame {
  /** The demangled name, or null if no symbol covers the address. */
  function: string | null;
  /** Bytes from the start of the function that holds the code. */
  offset: number;
  /** The source file's path, relative to the project root if the file is inside it. */
  file: string | null;
  line: number | null;
  /** The address is a hexadecimal string, since a JSON number cannot hold 64 bits. */
  address: string;
  /** The base name of the shared library that holds the code. It is absent in the program itself. */
  library?: string;
  /** The function was inlined into the next frame. */
  inlined?: boolean;
}

export interface Thread {
  /** The main thread is 1, and the others are numbered in order of creation. */
  id: number;
  /** Either `completed`, or a phrase that says why unwinding the stack stopped early. */
  stop: string;
  /** The number of frames that were left out because of `--max-frames`. */
  omitted: number;
  frames: Frame[];
  /** The thread was still running while its stack was read. */
  torn?: boolean;
}

/** What is known of where a case crashed or hung. */
export interface Stacks {
  /** The thread that crashed comes first. The list is empty if no stack could be read. */
  threads: Thread[];
  /** Says that the stacks come from a second run, or why there are none. */
  note?: string;
  /** A diagnosis that the stacks support, such as `stack overflow`. */
  cause?: string;
  unflushed?: UnflushedOutput;
}

/** What a program had printed to `stdout` that was still in the C library's buffer. */
export interface UnflushedOutput {
  bytes: Uint8Array;
  /** If the bytes come from a second run, how many that run had written before them. */
  offset?: number;
}
