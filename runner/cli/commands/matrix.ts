import { UserError, withErrorPrefix } from '../../model/errors.ts';
import { parseCount } from '../../model/text/units.ts';
import type { MatrixJob } from '../../report/merge/shards.ts';
import type { Flags } from '../flags.ts';
import { say } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

/** GitHub Actions refuses a larger matrix. */
const MOST_JOBS = 256;

/** Prints one job for each tuple and shard, on one line, so that it can be a step's output. */
export function matrix(flags: Flags & { shards: string }): number {
  const shards = withErrorPrefix('--shards', () => parseCount(flags.shards, 1, MOST_JOBS));
  const { tuples } = settingsFrom([], flags);
  const include = tuples.flatMap(({ name }) =>
    Array.from({ length: shards }, (_, at): MatrixJob => ({
      tuple: name,
      shard: `${at + 1}/${shards}`,
    })),
  );
  if (include.length > MOST_JOBS) {
    const fitting = Math.floor(MOST_JOBS / tuples.length);
    throw new UserError(
      `${tuples.length} tuples make ${include.length} jobs, and a GitHub matrix holds ${MOST_JOBS}. Name fewer tuples${fitting > 0 ? `, or use --shards ${fitting} or less` : ''}.`,
    );
  }
  say(JSON.stringify({ include }));
  return 0;
}
