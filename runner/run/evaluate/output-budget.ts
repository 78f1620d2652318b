import { isFailure, type InnerTest, type Result } from '../../model/result.ts';
import type { StreamCapture } from '../../model/stream-capture.ts';

/**
 * How many bytes are kept at each end of a stream: `wanted` for output that the user will read,
 * such as a failure's, `other` for the rest, and `spent` once the budget is used up.
 */
const EDGES = { wanted: 32 * 1024, other: 2048, spent: 256 };
const BUDGET = 16 * 2 ** 20;

/** About how many bytes of inner tests a run lists. After that, it lists only a few failures. */
const TESTS_BUDGET = 32 * 2 ** 20;
const FAILURES_WHEN_SPENT = 20;
const BYTES_PER_TEST = 100;

/** Limits the output that a run's results hold, so that many noisy tests cannot fill the memory. */
export class OutputBudget {
  #kept = 0;
  #keptOfTests = 0;

  /** Returns the part of a stream to store in a result. More is kept if the user will read it. */
  keep(stream: StreamCapture | undefined, isWanted: boolean): string | undefined {
    if (!stream?.size) return undefined;
    const text = stream.text(
      this.#kept > BUDGET ? EDGES.spent : isWanted ? EDGES.wanted : EDGES.other,
      isWanted,
    );
    this.#kept += text.length;
    return text;
  }

  /** Returns the inner tests to store in a result, out of the `total` that ran. */
  keepTests(all: InnerTest[], total: number): Pick<Result, 'tests' | 'unlistedTests'> {
    const tests =
      this.#keptOfTests > TESTS_BUDGET
        ? all.filter(({ status }) => isFailure(status)).slice(-FAILURES_WHEN_SPENT)
        : all;
    for (const { name, message } of tests)
      this.#keptOfTests += BYTES_PER_TEST + name.length + message.length;
    return {
      tests: tests.length > 0 ? tests : undefined,
      unlistedTests: total > tests.length ? total - tests.length : undefined,
    };
  }
}
