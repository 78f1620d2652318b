import path from 'node:path';
import { sha256 } from '../../host/cache/digest.ts';
import { readBytes, realFileOf, writeAtomically } from '../../host/files/files.ts';
import { PASS } from '../../judge/ending.ts';
import { inStyleOf, outputMatches } from '../../judge/expected-output.ts';
import type { UpdateProposal } from '../../judge/verdict.ts';
import { memo } from '../../model/collections.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import type { Result } from '../../model/result.ts';
import type { SourceContext } from '../../sources/context.ts';
import type { RunnableJob } from '../../sources/job.ts';
import type { Selected } from '../../sources/rules/selected.ts';
import type { Selection } from '../select.ts';

type Judged = UpdateProposal & { result: Result };

/** Each job that shares an expected file has a vote on changing it. */
type Voter = RunnableJob;

/**
 * A vote is the hash of what the test printed, a reason to refuse any change, or undefined for an
 * abstention.
 */
type Vote = { output: string } | { veto: string } | undefined;

const NOT_UPDATED = 'the file was not updated, because';
const DISPUTED = 'the tuples, variants or cases that share it print different output';
const VARYING = 'the output differs from one run to the next';

function voteOf({ key }: Voter, end: Judged | undefined): Vote {
  if (end?.steadyOutput) return { output: sha256(end.steadyOutput) };
  const status = end?.result.status ?? 'cancelled';
  // A known failure, a skip or an expected build error says nothing about what the output should be.
  if (status === 'xfail' || status === 'skip' || status === 'pass') return undefined;
  return { veto: `${key.tuple} ${key.variant} did not end well (${status})` };
}

/** Collects the votes on changing one expected-output file. */
class Ballot {
  /** Voters that the run left out. They are run only if all the others agree on a change. */
  readonly absent: Voter[] = [];
  readonly #file: string;
  readonly #votes: Promise<Vote>[] = [];
  readonly #casts = new Map<Voter, (vote: Vote) => void>();
  #outcome: Promise<string | undefined> | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  expect(voter: Voter): void {
    this.#votes.push(new Promise((cast) => this.#casts.set(voter, cast)));
  }

  cast(voter: Voter, end: Judged | undefined): void {
    this.#casts.get(voter)?.(voteOf(voter, end));
  }

  /** Writes `output` if everyone agrees on it. Otherwise gives the reason why not. */
  decide(output: Buffer, run: (voter: Voter) => Promise<Judged>): Promise<string | undefined> {
    return (this.#outcome ??= this.#count(output, run));
  }

  async #count(
    output: Buffer,
    run: (voter: Voter) => Promise<Judged>,
  ): Promise<string | undefined> {
    const hash = sha256(output);
    const objectionIn = (votes: Vote[]): string | undefined =>
      votes
        .map((vote) => vote && ('veto' in vote ? vote.veto : vote.output !== hash && DISPUTED))
        .find((objection) => typeof objection === 'string');
    const askAbsent = async (voter: Voter): Promise<Vote> =>
      voteOf(voter, await run(voter).catch(() => undefined));
    const objection =
      objectionIn(await Promise.all(this.#votes)) ??
      objectionIn(await Promise.all(this.absent.map(askAbsent)));
    if (objection !== undefined) return objection;
    const old = readBytes(this.#file);
    if (!outputMatches(old, output))
      writeAtomically(this.#file, inStyleOf(old, output), 'Make it writable, or drop --update.');
    return undefined;
  }
}

/**
 * Implements `--update`. An expected-output file is rewritten only if every selected test and
 * variant that shares it ends as expected and prints the same output. Those that the run left out
 * (`absent`) are run too, but only once a change is proposed.
 */
export class Updates {
  readonly #root: string;
  readonly #run: (voter: Voter) => Promise<Judged>;
  readonly #ballots = new Map<Voter, Ballot>();

  constructor(
    root: string,
    present: Voter[],
    absent: Voter[],
    run: (voter: Voter) => Promise<Judged>,
  ) {
    this.#root = root;
    this.#run = run;
    const byFile = new Map<string, Ballot>();
    for (const voter of [...present, ...absent]) {
      const file = expectedFileOf(voter);
      const ballot = file && memo(byFile, file, () => new Ballot(file));
      if (ballot) this.#ballots.set(voter, ballot);
    }
    for (const voter of present) this.#ballots.get(voter)?.expect(voter);
    for (const voter of absent) this.#ballots.get(voter)?.absent.push(voter);
  }

  /** Casts a test's vote and gives its result, which is a pass if the file was updated. */
  async resultOf(voter: Voter, ended: Promise<Judged>): Promise<Result> {
    const ballot = this.#ballots.get(voter);
    const end = await ended.catch((error: unknown) => {
      ballot?.cast(voter, undefined);
      throw error;
    });
    ballot?.cast(voter, end);
    const { result, steadyOutput: output } = end;
    if (!ballot || result.status === 'pass') return result;
    if (!output) return end.hasVaried ? { ...result, hint: `${NOT_UPDATED} ${VARYING}` } : result;
    const objection = await ballot.decide(output, this.#run);
    if (objection) return { ...result, hint: `${NOT_UPDATED} ${objection}` };
    const updated = path.relative(this.#root, voter.test.expectation.outputFile ?? '');
    return { ...result, ...PASS, way: undefined, diff: undefined, rerun: undefined, updated };
  }
}

/** Cases whose files are links to one file share it. */
function expectedFileOf({ test }: Selected): string | undefined {
  const { outputFile } = test.expectation;
  return outputFile === undefined ? undefined : realFileOf(outputFile);
}

/** The tests that do not run, but share an expected file that `--update` may rewrite. */
export function absentVotersOf(
  { selected, leftOut, outsiders }: Selection,
  { settings }: SourceContext,
): Selected[] {
  const files = new Set(selected.map(expectedFileOf));
  files.delete(undefined);
  const sharesFile = (one: Selected): boolean => files.has(expectedFileOf(one));
  const [first] = files;
  if (first === undefined) return [];
  const place = `--update cannot tell whether other cases share an expected file, such as ${path.relative(settings.cwd, first)}`;
  return [...leftOut, ...withErrorPrefix(place, outsiders)].filter(sharesFile);
}
