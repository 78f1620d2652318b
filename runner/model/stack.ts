export interface Frame {
  /** Demangled; null where no symbol covers the address. */
  function: string | null;
  /** Bytes from the start of the function that holds the code. */
  offset: number;
  /** From the project root where the file lies under it. */
  file: string | null;
  line: number | null;
  /** In hexadecimal, since a JSON number cannot hold 64 bits. */
  address: string;
  /** The function was inlined into the next frame. */
  inlined?: boolean;
}

export interface Thread {
  /** 1 for the main thread, then in order of creation. */
  id: number;
  /** `completed`, or the reason why the walk ended early, in words. */
  stop: string;
  /** Frames past `--max-frames`. */
  omitted: number;
  frames: Frame[];
  /** The thread was still running while its stack was read. */
  torn?: boolean;
}

/** What is known of where a case crashed or hung. */
export interface Stacks {
  /** The thread that crashed comes first. Empty when no stack could be had. */
  threads: Thread[];
  /** Says that the stacks come from a second run, or why there are none. */
  note?: string;
  /** A diagnosis that the stacks support, such as `stack overflow`. */
  cause?: string;
}
