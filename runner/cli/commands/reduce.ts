import type { Settings } from '../../config/settings.ts';
import { isSameFile, linkStatOf } from '../../host/files/files.ts';
import { argumentFor } from '../../host/files/paths.ts';
import { removeIfAsWritten } from '../../host/files/written.ts';
import { Deadline } from '../../host/process/clock.ts';
import { WRONG_OUTPUT_SYMPTOM } from '../../hunt/failure.ts';
import { requireCvise } from '../../hunt/reduce/cvise.ts';
import { reduceCase, reducedFileOf, type Reduction } from '../../hunt/reduce/reduce.ts';
import { nameOfVariant } from '../../hunt/trial.ts';
import { UserError, withErrorPrefix } from '../../model/errors.ts';
import { parseDuration } from '../../model/text/units.ts';
import { joinWords } from '../../model/text/words.ts';
import { shortestPathTo } from '../../report/terminal/screen.ts';
import { showStep } from '../../report/terminal/steps.ts';
import { plural } from '../../report/text.ts';
import { variantFlagsOf } from '../../run/evaluate/shell-commands.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { withFailingCase } from '../failing-case.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

const TIDYING_MS = 3000;

export const reduce = interruptible(
  async (hooks, file: string, flags: Flags & { time: string }) => {
    const { signal } = hooks;
    const timeMs = withErrorPrefix('--time', () => parseDuration(flags.time));
    const stopping = new AbortController();
    const settings = settingsOfOneCase(file, flags);
    const deadline = new Deadline(timeMs, () => stopping.abort());
    let reduction: Reduction | undefined;
    let ending = 'stopped early';
    // Ctrl-C stops the search at once, but leaves the tools a moment to tidy its best result.
    const cancelling = new AbortController();
    const tidying = { ...hooks, signal: cancelling.signal };
    const onInterrupt = (): void => {
      stopping.abort();
      setTimeout(() => cancelling.abort(), reduction ? TIDYING_MS : 0).unref();
    };
    if (signal.aborted) onInterrupt();
    signal.addEventListener('abort', onInterrupt);
    try {
      const isDone = await withFailingCase('reduce', settings, tidying, (engine, job) => {
        requireCvise();
        removeOldResult(settings, job);
        return reduceCase(engine, job, {
          stop: stopping.signal,
          onStart(started) {
            reduction = started;
            showStep(undefined);
            say(describeStart(started));
          },
        });
      });
      if (!signal.aborted)
        ending = isDone ? 'cvise can remove no more' : `stopped at the time limit of ${flags.time}`;
      return 0;
    } finally {
      deadline.cancel();
      if (reduction) say(describeResult(reduction, ending, settings));
    }
  },
);

/** An earlier reduction's file must not pass for this one's, and no file of the user's may be lost. */
function removeOldResult({ out }: Settings, { test }: RunnableJob): void {
  const file = reducedFileOf(out, test.file);
  if (isSameFile(file, test.file))
    throw new UserError(
      `the result would overwrite the case, ${shortestPathTo(file)}. Choose another folder with --out.`,
    );
  removeIfAsWritten(file);
  if (linkStatOf(file))
    throw new UserError(
      `the result would overwrite ${shortestPathTo(file)}, which reduce did not write or which has been edited. Move it, or choose another folder with --out.`,
    );
}

function describeStart({ failing: { job, symptom }, reference }: Reduction): string {
  return [
    `${job.key.case} fails on ${nameOfVariant(job)}: ${symptom ?? WRONG_OUTPUT_SYMPTOM}`,
    reference
      ? `reference: it passes on ${nameOfVariant(reference.job)}, and so must each candidate`
      : 'reference: none, as it passes on no tuple at O0; the result may fail for a trivial reason',
  ].join('\n');
}

function describeResult(reduction: Reduction, ending: string, { cwd, rerun }: Settings): string {
  const { failing, reference, file, before, after, tried } = reduction;
  const commandOn = (...jobs: RunnableJob[]): string =>
    joinWords([
      ...rerun.command,
      'test',
      argumentFor(cwd, file),
      ...jobs.flatMap(({ variant }) => variantFlagsOf(variant)),
      ...rerun.flags,
      ...(jobs.length > 1 && !rerun.flags.includes('--agree') ? ['--agree'] : []),
    ]);
  const commands =
    reference && failing.symptom === undefined
      ? [`disagrees: ${commandOn(failing.job, reference.job)}`]
      : [
          `fails:  ${commandOn(failing.job)}`,
          ...(reference ? [`passes: ${commandOn(reference.job)}`] : []),
        ];
  return [
    `${ending}, after ${plural(tried, 'candidate')}`,
    `wrote ${shortestPathTo(file)}: ${plural(after.lines, 'line')} and ${after.bytes} bytes, from ${plural(before.lines, 'line')} and ${before.bytes} bytes`,
    ...commands,
  ].join('\n');
}
