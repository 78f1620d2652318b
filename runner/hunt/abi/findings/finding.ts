// Turns shrunk failures into cases in the results folder, and runs them to get their results.
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { FINDING_OPENING, FINDINGS_FOLDER, isAbiFinding } from '../../../discover/abi-findings.ts';
import { describeTest } from '../../../discover/found-test.ts';
import type { KnownFailures } from '../../../discover/known/known-failures.ts';
import { isFolder, writeAtomically } from '../../../host/files/files.ts';
import { applyXfail } from '../../../judge/verdict.ts';
import { groupBy } from '../../../model/collections.ts';
import { isFailure, type Result } from '../../../model/result.ts';
import { compareText } from '../../../model/text/words.ts';
import type { RunnableJob } from '../../../plan/job.ts';
import { selectorWordsOf } from '../../../plan/variants.ts';
import { evaluate } from '../../../run/evaluate/evaluate.ts';
import { bareResult } from '../../../run/evaluate/result.ts';
import { loneSideOf, type Faulty } from '../check/fault.ts';
import type { Crossing } from '../crossing.ts';
import { weightOf } from '../signatures/smaller.ts';
import { pairTextOf } from '../source/pair.ts';
import { causeOf } from './cause.ts';
import { faultTextOf, signatureTextOf } from './describe.ts';
import { openTypesIn, vectorFlagFor } from './open-types.ts';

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

export function findingsOf({ variant, labels }: Crossing, shrunk: Faulty[]): AbiFinding[] {
  const { tuple, opt, cpu } = variant;
  const prefix = [tuple.name, opt !== '0' && `O${opt}`, cpu].filter(Boolean).join('-');
  const nameOf = (faulty: Faulty): string => {
    const side = loneSideOf(faulty.fault);
    const who = side === undefined ? [] : [labels[side].slice(0, LONGEST_LABEL), 'alone'];
    return [prefix, ...who, causeOf(faulty)].join('-').replace(/[^\w]+/g, '-');
  };
  return Array.from(groupBy(smallestFirst(shrunk), nameOf), ([name, failures]) => ({
    name,
    failures,
  })).toSorted((a, b) => compareText(a.name, b.name));
}

/** Removes the files of an earlier run, and nothing else that the folder holds. */
export function removeOldFindings(out: string): void {
  const folder = path.join(out, FINDINGS_FOLDER);
  for (const name of isFolder(folder) ? readdirSync(folder) : []) {
    const file = path.join(folder, name);
    if (isAbiFinding(file, out)) rmSync(file);
  }
}

const peerFileOf = (file: string): string => file.replace(/c$/, 'peer.c');

function messageOf(crossing: Crossing, faulty: Faulty): string {
  const open = openTypesIn(faulty.signature, crossing.variant.tuple.arch);
  // A compiler must agree with itself even on a type that the psABI leaves open.
  const isExcused = open.length > 0 && loneSideOf(faulty.fault) === undefined;
  const mark = isExcused ? ` [the psABI leaves open: ${open.join(', ')}]` : '';
  return faultTextOf(crossing, faulty) + mark;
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
    flag !== undefined &&
      !given.includes(flag) &&
      `The psABI counts on vector registers that a compiler may leave off. Try --cflags=${flag}.`,
    passes &&
      'Its pair of files passes, so the fault depends on what else is in the registers or on the stack. Run it again with another --opt.',
  ]
    .filter(Boolean)
    .join('\n');
}

function writePair(crossing: Crossing, faulty: Faulty, file: string, hasPointer: boolean): void {
  const { labels, variant, engine } = crossing;
  const opening = (label: string): string =>
    `${FINDING_OPENING} on ${variant.tuple.name} at -O${variant.opt}. Compile this file with ${label}.`;
  const [own, peer] = pairTextOf(faulty, {
    comments: [
      [opening(labels[0]), `What went wrong: ${messageOf(crossing, faulty)}.`],
      [opening(labels[1])],
    ],
    hasMain: engine.settings.hosted,
    hasPointer,
  });
  const fix = 'Choose another results folder with --out.';
  writeAtomically(file, own, fix);
  writeAtomically(peerFileOf(file), peer, fix);
}

/** Describes the pair as `test` would find it, but with none of the project's own code. */
async function jobFor(
  { engine, variant, toolchain, executor }: Crossing,
  id: string,
  file: string,
  known: KnownFailures,
): Promise<RunnableJob> {
  const { settings, builder } = engine;
  const rules = [{ selector: undefined, fields: { hosted: false, sources: [peerFileOf(file)] } }];
  const found = known.applyTo({ id, file, isBundled: false, isGenerated: true, rules });
  const selectorWords = selectorWordsOf(variant, toolchain.compiler, settings);
  const test = describeTest(found, variant, selectorWords, settings);
  const { opt, tuple, name } = variant;
  const build = await builder.plan({
    toolchain,
    opt,
    ...test.sources,
  });
  const key = { case: id, tuple: tuple.name, variant: name };
  return { key, found, variant, selectorWords, test, toolchain, build, executor };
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
  const attempt = async (
    faulty: Faulty,
    hasPointer: boolean,
  ): Promise<[Faulty, RunnableJob, Result]> => {
    writePair(crossing, faulty, file, hasPointer);
    const job = await jobFor(crossing, `${FINDINGS_FOLDER}/${name}`, file, known);
    const test = { ...job.test, expectation: {} };
    return [faulty, job, (await evaluate(engine, { ...job, test })).result];
  };
  const withLarger = (one: Faulty): Faulty[] => [
    one,
    ...(one.larger ? withLarger(one.larger) : []),
  ];
  const all = smallestFirst(failures.flatMap(withLarger));
  const distinct = Array.from(groupBy(all, signatureTextOf).values(), ([first]) => first);
  let [faulty, job, ran] = await attempt(failures[0], false);
  for (const other of distinct.slice(0, MOST_TRIES))
    if (ran.status === 'pass') [faulty, job, ran] = await attempt(other, true);
  if (ran.status === 'pass') [faulty, job, ran] = await attempt(failures[0], false);
  if (ran.status === 'error') return [job, ran];

  const status = isFailure(ran.status) ? ran.status : 'fail';
  const message = messageOf(crossing, faulty);
  const verdict = applyXfail({ status, message }, job.test.expectation.xfail);
  const hint = hintOf(crossing, faulty, failures.length, ran.status === 'pass');
  const { rerun } = bareResult(job, verdict, engine.settings);
  return [job, { ...ran, ...verdict, rerun, hint }];
}
