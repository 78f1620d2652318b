import path from 'node:path';
import { Builder } from '../../build/builder.ts';
import { sha256 } from '../../host/cache/digest.ts';
import { readText } from '../../host/files/files.ts';
import { writeRecorded } from '../../host/files/written.ts';
import { succeeded } from '../../host/process/child.ts';
import { versionsOf, which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { languageOf } from '../../model/text/language.ts';
import type { Engine } from '../../run/engine.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { baselineOf, findReference, type Baseline } from '../failure.ts';
import { nameOfVariant } from '../trial.ts';
import { withCallsAsValues } from './call-values.ts';
import { candidateCheckFor, runInPlaceOf } from './candidates.ts';
import { runCvise } from './cvise.ts';
import { directivesFor } from './directives.ts';
import { headerFoldersOf } from './header-folders.ts';
import { withHeadersFrom } from './headers.ts';
import { passGroupsFor, type PassGroup } from './passes.ts';
import { plainFormsOf } from './plain-checks.ts';
import { startingSource } from './starting-source.ts';

export interface SourceSize {
  /** Blank lines are not counted. */
  lines: number;
  bytes: number;
}

/** The state of a reduction. Its file always holds the best result so far. */
export interface Reduction {
  failing: Baseline;
  reference: Baseline | undefined;
  file: string;
  before: SourceSize;
  after: SourceSize;
  /** How many different candidates have been checked. */
  tried: number;
}

export interface ReduceOptions {
  /** Ends the search, as at the time limit. The best result is then tidied and kept. */
  stop: AbortSignal;
  /** Is called once the file has first been written, with the state that the search goes on updating. */
  onStart: (reduction: Reduction) => void;
}

const STYLE = {
  ColumnLimit: 100,
  SortIncludes: false,
  MaxEmptyLinesToKeep: 0,
  AllowShortIfStatementsOnASingleLine: true,
  AllowShortLoopsOnASingleLine: true,
};

const sizeOfSource = (text: string): SourceSize => ({
  lines: text.split('\n').filter((line) => line.trim() !== '').length,
  bytes: Buffer.byteLength(text),
});

/** cvise keeps changing the layout, so candidates are ranked without their white space. */
const weightOf = (source: Buffer): number => source.toString().replace(/\s/g, '').length;

export const reducedFileOf = (out: string, file: string): string =>
  path.join(out, languageOf(file) === 'c++' ? 'reduced.cpp' : 'reduced.c');

/** Lays the source out with clang-format, which Debian's cvise brings. */
async function formatted({ toolRunner }: Engine, source: Buffer, file: string): Promise<Buffer> {
  const tool = which('clang-format') ?? versionsOf('clang-format')[0];
  if (!tool) return source;
  const finished = await toolRunner.run(
    [tool, `--style=${JSON.stringify(STYLE)}`, `--assume-filename=${path.basename(file)}`],
    {
      stdin: source,
      stdoutLimit: Infinity,
    },
  );
  return succeeded(finished) ? finished.stdout.bytes() : source;
}

/** Shrinks the job's case into the results folder. Returns whether cvise ran to its end. */
export async function reduceCase(
  planning: Engine,
  job: RunnableJob,
  { stop, onStart }: ReduceOptions,
): Promise<boolean> {
  const { settings, toolRunner, slots, showProgress } = planning;
  const failing = await baselineOf(planning, job);
  const reference = await findReference(planning, failing);
  const hasWrongOutput = failing.symptom === undefined;
  if (!reference && hasWrongOutput && job.test.expectation.mustAgree)
    throw new UserError(
      `${job.key.case} passes on ${nameOfVariant(job)}, and no tuple prints anything else at O0. Give the --tuple and --opt that are the odd one out.`,
    );

  // Each candidate is built once, so neither the cache nor a batch is of any use to it.
  const engine = { ...planning, builder: new Builder(toolRunner, slots, true, { isOn: false }) };
  showProgress('checking the case for undefined behaviour');
  const check = await candidateCheckFor(engine, failing, reference);
  let best = await startingSource(failing, check);

  const file = reducedFileOf(settings.out, job.test.file);
  const jobs: [RunnableJob, ...RunnableJob[]] = reference ? [job, reference.job] : [job];
  const directives = directivesFor(jobs, settings, hasWrongOutput && !reference);
  const before = sizeOfSource(readText(job.test.file));
  const reduction: Reduction = { failing, reference, file, before, after: before, tried: 0 };
  const keep = (source: Buffer): void => {
    const code = withHeadersFrom(settings.out, source.toString()).trim();
    const text = [...directives, code, ''].join('\n');
    writeRecorded(file, text);
    best = source;
    reduction.after = sizeOfSource(text);
  };
  const show = (): void =>
    showProgress(
      `reducing: ${reduction.after.bytes} of ${before.bytes} bytes are left, ${reduction.tried} tried`,
    );
  keep(best);
  onStart(reduction);

  const answers = new Map<string, boolean>([[sha256(best), true]]);
  async function isInteresting(candidate: Buffer, signal?: AbortSignal): Promise<boolean> {
    const hash = sha256(candidate);
    const answer = answers.get(hash) ?? (await check(candidate, signal)) === undefined;
    reduction.tried = answers.set(hash, answer).size - 1;
    if (answer && weightOf(candidate) < weightOf(best)) keep(candidate);
    show();
    return answer;
  }

  const [, failedCheck] = /^check (\d+)$/.exec(failing.symptom ?? '') ?? [];
  for (const form of failedCheck ? plainFormsOf(best.toString(), Number(failedCheck)) : []) {
    if (!(await isInteresting(Buffer.from(form)))) continue;
    keep(Buffer.from(form));
    break;
  }
  const language = languageOf(job.test.file) ?? 'c';
  const task = {
    language,
    triple: job.variant.tuple.triple,
    headerFolders: await headerFoldersOf(engine, job),
    isInteresting,
    stop,
  };
  let source = best;
  const shrinkWith = async (passes: PassGroup): Promise<void> => {
    if (!stop.aborted) source = (await runCvise(engine, { ...task, passes, source })) ?? source;
  };
  const { deleting, restructuring, trimming } = passGroupsFor(language);
  await shrinkWith(deleting);
  if (reference) {
    const text = source.toString();
    const replaced = await withCallsAsValues(text, {
      printedBy: async (probe) =>
        (await runInPlaceOf(engine, reference, probe)).printed?.toString(),
      isInteresting: (candidate) => isInteresting(Buffer.from(candidate)),
      stop,
    });
    source = Buffer.from(replaced);
    if (replaced !== text) await shrinkWith(deleting);
  }
  await shrinkWith(restructuring);
  await shrinkWith(trimming);
  const isDone = !stop.aborted;
  const tidy = await formatted(engine, best, file);
  if (await isInteresting(tidy)) keep(tidy);
  return isDone;
}
