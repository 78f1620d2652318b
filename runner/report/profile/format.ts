// The data inside profile.html, which `page.ts` writes and `../browser/profile/` reads.

export interface FunctionTotal {
  name: string;
  /** Samples in the function's own code. */
  self: number;
  /** Samples in the function or in anything that it called. */
  total: number;
}

export interface ProfileData {
  samples: number;
  /** Every function that was seen, hottest first. */
  functions: FunctionTotal[];
  /** The frames are indexes into `functions`, outermost first. */
  stacks: { frames: number[]; count: number }[];
}

export const percent = (count: number, total: number): string =>
  `${((100 * count) / total).toFixed(1)}%`;
