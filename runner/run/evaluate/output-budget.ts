import type { StreamCapture } from '../../host/process/stream-capture.ts';

/**
 * How many bytes are kept at each end of a stream: `wanted` for output that the user will read,
 * such as a failure's, `other` for the rest, and `spent` once the budget is used up.
 */
const EDGES = { wanted: 32 * 1024, other: 2048, spent: 256 };
const BUDGET = 16 * 2 ** 20;

/** Limits the output that a run's results hold, so that many noisy tests cannot fill the memory. */
export class OutputBudget {
  #kept = 0;

  /** Returns the part of a stream to store in a result. More is kept if the user will read it. */
  keep(stream: StreamCapture | undefined, isWanted: boolean): string | undefined {
    if (!stream?.size) return undefined;
    const text = stream.text(
      this.#kept > BUDGET ? EDGES.spent : isWanted ? EDGES.wanted : EDGES.other,
    );
    this.#kept += text.length;
    return text;
  }
}
