import type { Settings } from '../../config/settings.ts';
import type { AgreementRecord } from '../../model/agreement.ts';
import { groupBy } from '../../model/collections.ts';
import { keyOf, type Result } from '../../model/result.ts';
import { joinWords } from '../../model/text/words.ts';
import { mustAgree, type Job } from '../../sources/job.ts';
import type { Evaluation } from '../evaluate/evaluate.ts';
import { rerunCommandOf, variantFlagsOf } from '../evaluate/shell-commands.ts';
import type { Narrowed } from '../run.ts';
import { OutputStore } from './outputs.ts';
import { settlerOf } from './settle.ts';

/** Implements `--agree` within one run. It holds a test's results until all of its variants end. */
export class Agreement {
  readonly #settings: Settings;
  readonly #planned: Job[];
  readonly #outputs = new OutputStore();
  readonly #polls = new Map<string, { jobs: Job[]; results: Map<Job, Result> }>();
  #isPartial = false;

  constructor(settings: Settings, planned: Job[]) {
    this.#settings = settings;
    this.#planned = planned;
    for (const [id, jobs] of groupBy(planned.filter(mustAgree), (job) => job.key.case))
      this.#polls.set(id, { jobs, results: new Map() });
  }

  /**
   * Brings back the variants that `--changed` or `--watch` left out of a test that does run, since
   * their verdicts depend on its output. A shard cannot know what the other shards will run, so it
   * brings back all of them.
   */
  widen({ jobs, standing = [] }: Narrowed): Narrowed {
    const { shard, only } = this.#settings;
    const chosen = new Set(jobs);
    const ids = new Set(jobs.filter(mustAgree).map((job) => job.key.case));
    const isNeeded = (job: Job): boolean => shard !== undefined || ids.has(job.key.case);
    const widened = this.#planned.filter(
      (job) => chosen.has(job) || (mustAgree(job) && isNeeded(job)),
    );
    const keys = new Set(widened.map((job) => keyOf(job.key)));
    this.#isPartial =
      only !== undefined || this.#planned.some((job) => mustAgree(job) && !isNeeded(job));
    return { jobs: widened, standing: standing.filter((result) => !keys.has(keyOf(result))) };
  }

  /** Returns the result with its vote. A program that did not end well has none. */
  withVote(job: Job, { result, printed }: Evaluation): Result {
    if (!printed) return result;
    const vote = {
      hash: this.#outputs.add(printed),
      flaky: result.status === 'flaky' ? result.message : undefined,
      xfail: job.test.expectation.mayPass ? undefined : job.test.expectation.xfail,
      knownWays: job.test.expectation.knownWays,
      rerun: rerunCommandOf(job, this.#settings),
      variantFlags: joinWords(variantFlagsOf(job.variant)),
    };
    return { ...result, vote };
  }

  /** Takes a finished job, and returns the results that have become final. */
  finish(job: Job, result: Result): [Job, Result][] {
    const poll = mustAgree(job) ? this.#polls.get(job.key.case) : undefined;
    if (!poll) return [[job, result]];
    poll.results.set(job, result);
    const final: [Job, Result][] = result.vote ? [] : [[job, result]];
    if (poll.results.size < poll.jobs.length) return final;
    // The planned order makes diffs and commands the same whichever variant ended first.
    const results = poll.jobs.flatMap((one) => poll.results.get(one) ?? []);
    const settle = settlerOf(results, this.#outputs, this.#settings.shard !== undefined);
    for (const [voter, held] of poll.results) if (held.vote) final.push([voter, settle(held)]);
    return final;
  }

  toRecord(): AgreementRecord {
    return { outputs: this.#outputs.toRecord(), isPartial: this.#isPartial || undefined };
  }
}
