import { realpathSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../host/cache/digest.ts';
import { isFile, readBytes, writeAtomically } from '../host/files/files.ts';
import { memo } from '../model/collections.ts';
import type { Result } from '../model/result.ts';
import { PASS } from './ending.ts';
import { outputMatches } from './expected-output.ts';
import type { JobEnd } from '../run/evaluate.ts';
import { isRunnable, type Job, type Runnable } from '../plan/job.ts';

/** The hash of what a job printed, or why it is against any change, or nothing if it has no say. */
type Vote = { output: string } | { veto: string } | undefined;

const NOT_UPDATED = 'the file was not updated, because';
const DISPUTED = 'the tuples, variants or cases that share it print different output';
const VARYING = 'the output differs from one run to the next';

function voteOf({ key }: Runnable, end: JobEnd | undefined): Vote {
  if (end?.output) return { output: sha256(end.output) };
  const status = end?.result.status ?? 'cancelled';
  // A known failure, or a build that is meant to be refused, says nothing of the right output.
  if (status === 'xfail' || status === 'pass') return undefined;
  return { veto: `${key.tuple} ${key.variant} did not end well (${status})` };
}

/** The vote on one expected-output file. */
class Ballot {
  readonly absent: Runnable[] = [];
  readonly #file: string;
  readonly #votes: Promise<Vote>[] = [];
  readonly #casts = new Map<Runnable, (vote: Vote) => void>();
  #outcome: Promise<string | undefined> | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  expect(job: Runnable): void {
    this.#votes.push(new Promise((cast) => this.#casts.set(job, cast)));
  }

  cast(job: Runnable, end: JobEnd | undefined): void {
    this.#casts.get(job)?.(voteOf(job, end));
  }

  /** Writes `output` if everyone agrees on it. Otherwise gives the reason why not. */
  decide(output: Buffer, run: (job: Runnable) => Promise<JobEnd>): Promise<string | undefined> {
    return (this.#outcome ??= this.#count(output, run));
  }

  async #count(
    output: Buffer,
    run: (job: Runnable) => Promise<JobEnd>,
  ): Promise<string | undefined> {
    const hash = sha256(output);
    const objectionIn = (votes: Vote[]): string | undefined =>
      votes
        .map((vote) => vote && ('veto' in vote ? vote.veto : vote.output !== hash && DISPUTED))
        .find((objection) => typeof objection === 'string');
    const askAbsent = async (job: Runnable): Promise<Vote> =>
      voteOf(job, await run(job).catch(() => undefined));
    const objection =
      objectionIn(await Promise.all(this.#votes)) ??
      objectionIn(await Promise.all(this.absent.map(askAbsent)));
    if (objection === undefined && !outputMatches(readBytes(this.#file), output))
      writeAtomically(this.#file, output, 'Make it writable, or drop --update.');
    return objection;
  }
}

/**
 * `--update`. A file is rewritten only if every selected tuple and variant prints the same and ends
 * well. Those that the run left out are run for their vote, once a change is proposed.
 */
export class Updates {
  readonly #root: string;
  readonly #run: (job: Runnable) => Promise<JobEnd>;
  readonly #byFile = new Map<string, Ballot>();
  readonly #byName = new Map<string, Ballot>();

  constructor(
    root: string,
    present: Job[],
    absent: Job[],
    run: (job: Runnable) => Promise<JobEnd>,
  ) {
    this.#root = root;
    this.#run = run;
    for (const job of present.filter(isRunnable)) this.#ballotOf(job)?.expect(job);
    for (const job of absent.filter(isRunnable)) this.#ballotOf(job)?.absent.push(job);
  }

  /** The job's result, which is a pass if its output has become the expected one. */
  async resultOf(job: Runnable, ended: Promise<JobEnd>): Promise<Result> {
    const ballot = this.#ballotOf(job);
    const end = await ended.catch((error: unknown) => {
      ballot?.cast(job, undefined);
      throw error;
    });
    ballot?.cast(job, end);
    const { result, output } = end;
    if (!ballot || result.status === 'pass') return result;
    if (!output) return end.hasVaried ? { ...result, hint: `${NOT_UPDATED} ${VARYING}` } : result;
    const objection = await ballot.decide(output, this.#run);
    if (objection) return { ...result, hint: `${NOT_UPDATED} ${objection}` };
    const updated = path.relative(this.#root, job.testCase.expectedFile ?? '');
    return { ...result, ...PASS, diff: undefined, rerun: undefined, updated };
  }

  /** Cases whose files are links to one file share a ballot. */
  #ballotOf({ testCase: { expectedFile } }: Runnable): Ballot | undefined {
    if (expectedFile === undefined) return undefined;
    return memo(this.#byName, expectedFile, () => {
      const file = isFile(expectedFile) ? realpathSync(expectedFile) : expectedFile;
      return memo(this.#byFile, file, () => new Ballot(file));
    });
  }
}
