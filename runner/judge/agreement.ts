// Judges `--agree`: the variants of one test are compared with each other.
import type { OutputVote } from '../model/agreement.ts';
import { groupBy } from '../model/collections.ts';
import type { Verdict } from '../model/result.ts';
import { PASS } from './ending.ts';
import { applyXfail, judgeCancelled } from './verdict.ts';

/** Whether the others have a majority is no part of the way in which this variant fails. */
const DISAGREEMENT = { how: 'fail: output differs from other variants' };

/** Which of a test's variants have had their say. */
export type Turnout =
  | 'all'
  /** The rest are in other shards, so `merge` will judge again. */
  | 'shard'
  /** The run was stopped before the rest had finished. */
  | 'stopped';

export interface AgreementVerdict<V> {
  verdict: Verdict;
  /** For a variant that disagrees, these are the ones whose output its own is shown against. */
  against?: { voters: V[]; isMajority: boolean };
}

/**
 * Returns the function that judges each of one test's voters. A majority is more than half. A
 * variant marked `xfail` is not counted while any other is, so a known bug fails nobody else.
 */
export function agreementJudge<V extends { vote: OutputVote }>(
  voters: V[],
  turnout: Turnout,
): (voter: V) => AgreementVerdict<V> {
  const trusted = voters.filter(({ vote }) => vote.xfail === undefined);
  const counted = trusted.length > 0 ? trusted : voters;
  const camps = [...groupBy(counted, ({ vote }) => vote.hash).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  const majority = camps.find((camp) => 2 * camp.length > counted.length);

  return ({ vote }) => {
    const { hash, flaky, xfail, knownWays } = vote;
    const others = (majority ? [majority] : camps).find(([one]) => one.vote.hash !== hash);
    if (others) {
      const message = `output differs${majority ? ' from the majority' : ', with no majority'}`;
      return {
        verdict: applyXfail({ status: 'fail', message }, vote, DISAGREEMENT),
        against: { voters: others, isMajority: majority !== undefined },
      };
    }
    if (turnout === 'stopped')
      return { verdict: judgeCancelled('the run was stopped before its output was compared') };
    // A known disagreement cannot show until the variants that it disagrees with are there.
    const mayDisagree = xfail !== undefined && (knownWays?.includes(DISAGREEMENT.how) ?? true);
    if (mayDisagree && (turnout === 'shard' || voters.length === 1))
      return { verdict: { status: 'xfail', message: `${xfail} (not compared in this run)` } };
    return {
      verdict: applyXfail(flaky === undefined ? PASS : { status: 'flaky', message: flaky }, vote),
    };
  };
}
