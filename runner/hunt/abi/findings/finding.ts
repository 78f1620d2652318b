// Turns shrunk failures into cases in the results folder, and runs them to get their results.
import path from 'node:path';
import { writeRecorded } from '../../../host/files/written.ts';
import { applyXfail } from '../../../judge/verdict.ts';
import { groupBy } from '../../../model/collections.ts';
import { isFailure, type PairFile, type Result } from '../../../model/result.ts';
import { compareText } from '../../../model/text/words.ts';
import { evaluate } from '../../../run/evaluate/evaluate.ts';
import { bareResult } from '../../../run/evaluate/result.ts';
import { withoutInheritedValues } from '../../../run/evaluate/shell-commands.ts';
import { FINDING_OPENING, FINDINGS_FOLDER } from '../../../sources/cases/abi-findings.ts';
import { CaseJobs } from '../../../sources/cases/case-jobs.ts';
import type { RunnableJob } from '../../../sources/job.ts';
import type { KnownFailures } from '../../../sources/rules/known-failures.ts';
import { selectOn, type Selected } from '../../../sources/rules/selected.ts';
import { selectorWordsOf } from '../../../sources/rules/variants.ts';
import { loneSideOf, type Fault, type Faulty } from '../check/fault.ts';
import type { Crossing } from '../crossing.ts';
import { weightOf } from '../signatures/smaller.ts';
import { pairTextOf, roleOf } from '../source/pair.ts';
import { causeOf } from './cause.ts';
import { faultTextOf, signatureTextOf } from './describe.ts';
import { openTypesIn, vectorFlagFor } from './open-types.ts';
import { moveAside, peerFileOf } from './pair-files.ts';
import { symptomOfPair } from './pair-symptom.ts';

/** The failures that have one cause. */
export interface AbiFinding {
  /** The name of its files, without the extension. */
  name: string;
  /** The shrunk failures, the smallest first. */
  failures: [Faulty, ...Faulty[]];
}

/** A pair's code differs a little from a batch's, so a fault can hide in it. Others are then tried. */
const MOST_TRIES = 8;
const LONGEST_LABEL = 40;

const smallestFirst = (failures: Faulty[]): Faulty[] =>
  failures.toSorted((a, b) => weightOf(a.signature) - weightOf(b.signature));

export function findingNameOf({ variant, labels }: Crossing, fault: Fault, cause: string): string {
  const { tuple, opt, cpu } = variant;
  const prefix = [tuple.name, opt !== '0' && `O${opt}`, cpu].filter(Boolean).join('-');
  const side = loneSideOf(fault);
  const who = side === undefined ? [] : [labels[side].slice(0, LONGEST_LABEL), 'alone'];
  return [prefix, ...who, cause].join('-').replace(/[^\w]+/g, '-');
}

export function findingsOf(crossing: Crossing, shrunk: Faulty[]): AbiFinding[] {
  const nameOf = (faulty: Faulty): string => findingNameOf(crossing, faulty.fault, causeOf(faulty));
  return Array.from(groupBy(smallestFirst(shrunk), nameOf), ([name, failures]) => ({
    name,
    failures,
  })).toSorted((a, b) => compareText(a.name, b.name));
}

function messageOf(crossing: Crossing, faulty: Faulty, ran?: Result): string {
  const open = openTypesIn(faulty.signature, crossing.variant.tuple.arch);
  // A compiler must agree with itself even on a type that the psABI leaves open.
  const isExcused = open.length > 0 && loneSideOf(faulty.fault) === undefined;
  const mark = isExcused ? ` [the psABI leaves open: ${open.join(', ')}]` : '';
  return faultTextOf(crossing, faulty, ran && symptomOfPair(faulty.signature, ran)) + mark;
}

function hintOf(
  { engine, variant }: Crossing,
  faulty: Faulty,
  count: number,
  passes: boolean,
): string {
  const flag = vectorFlagFor(faulty.signature, variant.tuple.arch);
  const given = [...variant.tuple.flags, ...engine.settings.cflags];
  return [
    `${count === 1 ? 'one signature' : `${count} signatures`} shrank to this cause: ${signatureTextOf(faulty)}`,
    faulty.fault.kind !== 'build' &&
      flag !== undefined &&
      !given.includes(flag) &&
      `The psABI counts on vector registers that a compiler may leave off. Try --cflags=${flag}.`,
    passes &&
      (faulty.fault.kind === 'call'
        ? 'Its pair of files passes, so the fault depends on what else is in the registers or on the stack. Run it again with another --opt.'
        : 'Its pair of files passes, so the fault depends on the other code that kit-rt abi compiles with it, or comes only now and then.'),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A finding's name already says how it fails. Its status and message depend on the seed. */
export const FINDING_WAY = { how: 'finding' };

/** One way to write a finding's pair. */
interface Draft {
  faulty: Faulty;
  hasPointer: boolean;
}

function writePair(
  { labels, variant, engine }: Crossing,
  { faulty, hasPointer }: Draft,
  file: string,
  message: string,
): PairFile[] {
  const opening = (label: string): string =>
    `${FINDING_OPENING} on ${variant.tuple.name} at -O${variant.opt}. Compile this file with ${label}.`;
  const texts = pairTextOf(faulty, {
    comments: [[opening(labels[0]), `What went wrong: ${message}.`], [opening(labels[1])]],
    hasMain: engine.settings.hosted,
    hasPointer,
  });
  return ([0, 1] as const).map((side) => {
    const half = side === 0 ? file : peerFileOf(file);
    writeRecorded(half, texts[side]);
    return {
      file: path.relative(engine.settings.root, half),
      compiler: labels[side],
      role: roleOf(faulty.fault, side),
      text: texts[side],
    };
  });
}

/** Describes the pair as `test` would find it, but with none of the project's own code. */
export function selectedFor(
  { engine: { settings }, variant, toolchain }: Crossing,
  name: string,
  file: string,
  known: KnownFailures,
): Selected {
  const id = `${FINDINGS_FOLDER}/${name}`;
  const rules = [{ selector: undefined, fields: { hosted: false, sources: [peerFileOf(file)] } }];
  const found = known.applyTo({ id, file, isBundled: false, isGenerated: true, rules });
  return selectOn(found, variant, selectorWordsOf(variant, toolchain.compiler, settings), settings);
}

/** Writes the finding's pair into `folder`. Its result is a failure even if the pair passes. */
export async function resultOfFinding(
  crossing: Crossing,
  { name, failures }: AbiFinding,
  folder: string,
  known: KnownFailures,
): Promise<[RunnableJob, Result]> {
  const { engine } = crossing;
  const file = path.join(folder, `${name}.c`);
  const kept = moveAside(file);
  if (kept !== undefined)
    engine.warn(
      `a new finding needs the name ${name}.c, so the edited pair of that name is now ${path.relative(engine.settings.cwd, kept)} and its peer`,
    );
  const caseJobs = new CaseJobs(engine);
  const attempt = async (
    faulty: Faulty,
    hasPointer: boolean,
  ): Promise<[Draft, RunnableJob, Result]> => {
    const draft = { faulty, hasPointer };
    writePair(crossing, draft, file, messageOf(crossing, faulty));
    const job = await caseJobs.jobWith(
      crossing.toolchain,
      selectedFor(crossing, name, file, known),
    );
    const test = { ...job.test, expectation: {} };
    return [draft, job, (await evaluate(engine, { ...job, test })).result];
  };
  const withLarger = (one: Faulty): Faulty[] => [
    one,
    ...(one.larger ? withLarger(one.larger) : []),
  ];
  const all = smallestFirst(failures.flatMap(withLarger));
  const distinct = Array.from(groupBy(all, signatureTextOf).values(), ([first]) => first);
  let [draft, job, ran] = await attempt(failures[0], false);
  for (const other of distinct.slice(0, MOST_TRIES))
    if (ran.status === 'pass') [draft, job, ran] = await attempt(other, true);
  if (ran.status === 'pass') [draft, job, ran] = await attempt(failures[0], false);
  if (ran.status === 'error') return [job, ran];

  const status = isFailure(ran.status) ? ran.status : 'fail';
  const message = messageOf(crossing, draft.faulty, ran);
  // Only the comment changes, so the lines that the result names stay right.
  const pair = writePair(crossing, draft, file, message).map((half) => ({
    ...half,
    compiler: withoutInheritedValues(job, half.compiler),
    text: withoutInheritedValues(job, half.text),
  }));
  const verdict = applyXfail({ status, message }, job.test.expectation, FINDING_WAY);
  const hint = hintOf(crossing, draft.faulty, failures.length, ran.status === 'pass');
  const { rerun } = bareResult(job, verdict, engine.settings);
  return [job, { ...ran, ...verdict, rerun, hint, pair }];
}
