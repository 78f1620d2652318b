// Shrinks many failing signatures at once. A build costs far more than one more signature in it, so
// each round puts the next few candidates of every failure into the same programs.
import { chunksOf, groupBy, type Group } from '../../model/collections.ts';
import { HANG_MS, type BatchOptions, type Faults } from './check/check-batch.ts';
import { classOf, type Fault, type Faulty } from './check/fault.ts';
import { leapsOf, stepsOf, type FailurePlace, type KeyedSignature } from './signatures/smaller.ts';
import type { CType, Signature } from './signatures/types.ts';
import { Declarations } from './source/declarations.ts';
import { layoutFactsOf } from './source/layout.ts';
import { fieldsOf, valuesOf } from './source/values.ts';

type CheckSignatures = (signatures: Signature[], options: BatchOptions) => Promise<Faults>;

/** A round checks about this many candidates, or `FEWEST_EACH` for each failure if that is more. */
const ROUND = 48;
const FEWEST_EACH = 2;
const BATCH = { least: 32, most: 150 };

const hangs = (fault: Fault): boolean | undefined =>
  fault.kind === 'build'
    ? fault.failure.hasOverrun
    : fault.kind === 'call' &&
      'ending' in fault.symptom &&
      fault.symptom.ending.status === 'timeout';

function suspectOf({ signature, fault }: Faulty): FailurePlace | CType | undefined {
  if (fault.kind === 'layout')
    return layoutFactsOf(signature, new Declarations())[fault.fact]?.type;
  if (fault.kind === 'build' || !('field' in fault.symptom)) return undefined;
  return fieldsOf(valuesOf(signature, new Declarations()))[fault.symptom.field]?.place;
}

/** The faults of the candidates that have been checked, by key. */
type CheckedSignatures = Map<string, Fault | undefined>;

/** Takes the first smaller candidate that fails in the same way, until there is none. */
class Shrinking {
  current: Faulty;
  #leaps: KeyedSignature[] | undefined;
  #steps: KeyedSignature[] | undefined;
  /** The steps before this one were tried on a larger signature, so they now come last. */
  #resumeAt = 0;

  constructor(start: Faulty) {
    this.current = start;
  }

  /** Goes as far as what is known allows, and gives the candidates to check next. */
  advance(checked: CheckedSignatures): KeyedSignature[] {
    const mayFail = ({ key }: KeyedSignature): boolean => {
      const fault = checked.get(key);
      return fault ? classOf(fault) === classOf(this.current.fault) : !checked.has(key);
    };
    for (;;) {
      const { signature } = this.current;
      const leaps = (this.#leaps ??= leapsOf(signature, suspectOf(this.current))).filter(mayFail);
      const steps = leaps.length > 0 ? [] : (this.#steps ??= stepsOf(signature));
      const at = this.#resumeAt;
      const open = [...leaps, ...steps.slice(at), ...steps.slice(0, at)].filter(mayFail);
      const [next] = open;
      const fault = next && checked.get(next.key);
      if (!fault) return open.filter(({ key }) => !checked.has(key));
      this.#resumeAt = Math.max(0, steps.indexOf(next));
      this.current = { signature: next.signature, fault, larger: this.current };
      this.#leaps = this.#steps = undefined;
    }
  }
}

async function shrinkAlike(
  all: Group<Shrinking>,
  check: CheckSignatures,
  workers: number,
): Promise<void> {
  const { kind } = all[0].current.fault;
  const checked: CheckedSignatures = new Map();
  const options = {
    isLayoutOnly: kind === 'layout',
    longestMs: all.some(({ current }) => hangs(current.fault))
      ? { [kind === 'build' ? 'build' : 'run']: HANG_MS }
      : undefined,
  };
  for (let active: Shrinking[] = all; active.length > 0;) {
    const waiting = active
      .map((one) => ({ one, next: one.advance(checked) }))
      .filter(({ next }) => next.length > 0);
    active = waiting.map(({ one }) => one);
    const each = kind === 'build' ? 1 : Math.max(FEWEST_EACH, Math.floor(ROUND / active.length));
    const wanted = waiting.flatMap(({ next }) => next.slice(0, each));
    const round = [...new Map(wanted.map((one) => [one.key, one])).values()];
    const share = Math.min(BATCH.most, Math.max(BATCH.least, Math.ceil(round.length / workers)));
    await Promise.all(
      // One candidate that does not build spoils its batch, so those are tried one at a time.
      chunksOf(round, kind === 'build' ? 1 : share).map(async (batch) => {
        const signatures = batch.map(({ signature }) => signature);
        const faults = await check(signatures, options);
        for (const [at, { key }] of batch.entries()) checked.set(key, faults[at]);
      }),
    );
  }
}

/** Gives the shrunk form of each failure. It does not depend on the others, or on `workers`. */
export async function shrinkAll(
  failures: Faulty[],
  check: CheckSignatures,
  workers: number,
): Promise<Faulty[]> {
  const all = failures.map((failure) => new Shrinking(failure));
  const byKind = groupBy(all, ({ current }) => current.fault.kind).values();
  await Promise.all(Array.from(byKind, (alike) => shrinkAlike(alike, check, workers)));
  return all.map(({ current }) => current);
}
