import type { StreamCapture } from '../host/process/stream-capture.ts';

/** Bytes kept at each end of a stream: of a failure, of a pass, and once the budget is spent. */
const EDGES = { wanted: 32 * 1024, other: 2048, spent: 256 };
const BUDGET = 16 * 2 ** 20;

/** Limits the output that a run's results hold, so that many noisy tests cannot fill the memory. */
export class OutputBudget {
  #kept = 0;

  /** The part of a stream that goes into a result. More is kept of one that the user will read. */
  keep(stream: StreamCapture | undefined, isWanted: boolean): string | undefined {
    if (!stream?.size) return undefined;
    const text = stream.text(
      this.#kept > BUDGET ? EDGES.spent : isWanted ? EDGES.wanted : EDGES.other,
    );
    this.#kept += text.length;
    return text;
  }
}
