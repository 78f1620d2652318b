// Reads the file to which `toolchains/runtime/src/tallies.c` adds the counters of a program.

/** What one start of a program or library has counted. Each is a copy of its section of counters. */
export interface ProgramCounts {
  /** The ELF file that says what the counters mean. */
  file: string;
  /** The program's name, where a test may run several. */
  name?: string;
  /** It is undefined unless the process came to an orderly end. */
  own?: Uint8Array;
  /** The sum over its forks that did, each counted from the fork on. */
  forks?: Uint8Array;
}

const MARK = Buffer.from('tallies\0');
const HEADER_BYTES = 16;

function countsIn(tally: Buffer): Buffer | undefined {
  const [begun, ended] = [tally.readBigUInt64LE(0), tally.readBigUInt64LE(8)];
  return ended > 0n && begun === ended ? tally.subarray(HEADER_BYTES) : undefined;
}

export function readTallies(bytes: Buffer): Pick<ProgramCounts, 'own' | 'forks'> {
  const [mark, both] = [bytes.subarray(0, MARK.length), bytes.subarray(MARK.length)];
  const size = both.length / 2;
  if (!mark.equals(MARK) || size < HEADER_BYTES || size % 8 !== 0) return {};
  return { own: countsIn(both.subarray(0, size)), forks: countsIn(both.subarray(size)) };
}
