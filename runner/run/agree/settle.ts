import { diffOutput } from '../../diagnose/diff.ts';
import { agreementJudge, type AgreementVerdict } from '../../judge/agreement.ts';
import type { OutputVote } from '../../model/agreement.ts';
import { memo } from '../../model/collections.ts';
import type { Result } from '../../model/result.ts';
import { listSome } from '../../model/text/words.ts';
import type { OutputStore } from './outputs.ts';

type VotingResult = Result & { vote: OutputVote };
type OtherCamp = NonNullable<AgreementVerdict<VotingResult>['against']>;

const MOST_NAMED = 4;

const hasVote = (result: Result): result is VotingResult => result.vote !== undefined;

function describeCamp({ voters, isMajority }: OtherCamp): string {
  const names = voters.map(({ tuple, variant }) => `${tuple} ${variant}`);
  return `${isMajority ? 'the majority: ' : ''}${listSome(names, MOST_NAMED)}`;
}

const noDiffAgainst = (camp: OtherCamp): string =>
  `The outputs were not kept. The rerun command shows the difference from ${describeCamp(camp)}.\n`;

/**
 * Returns the function that gives each of one test's results its verdict under `--agree`, with a
 * diff if it disagrees. With `isShard`, other variants may be in other shards.
 */
export function settlerOf(
  results: Result[],
  outputs: OutputStore,
  isShard: boolean,
): (result: Result) => Result {
  const voters = results.filter(hasVote);
  const wasStopped = results.some((result) => !result.vote && result.status === 'cancelled');
  const judge = agreementJudge(voters, wasStopped ? 'stopped' : isShard ? 'shard' : 'all');
  const diffs = new Map<string, string | undefined>();

  const diffOf = (hash: string, camp: OtherCamp): string | undefined =>
    memo(diffs, hash, () => {
      const [theirs, ours] = [outputs.get(camp.voters[0]?.vote.hash ?? ''), outputs.get(hash)];
      return theirs && ours && diffOutput(describeCamp(camp), theirs, ours);
    });

  return (result) => {
    if (!hasVote(result)) return result;
    const { verdict, against } = judge(result);
    // One variant alone agrees with itself, so the command names a second one to compare with.
    const peer = against?.voters[0] ?? voters.find((other) => other !== result);
    const rerun = [result.vote.rerun, peer?.vote.variantFlags].filter(Boolean).join(' ');
    return {
      ...result,
      // A merge judges again, and the last verdict may have set these.
      way: undefined,
      knownWays: undefined,
      ...verdict,
      diff: against && (diffOf(result.vote.hash, against) ?? noDiffAgainst(against)),
      rerun: ['pass', 'cancelled'].includes(verdict.status) ? undefined : rerun,
    };
  };
}
