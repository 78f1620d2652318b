import type { Settings } from '../../config/settings.ts';
import { bisectCase, limitFlags, type Bisection } from '../../hunt/bisect.ts';
import { nameOfVariant } from '../../hunt/trial.ts';
import { canBeCase } from '../../model/text/language.ts';
import { joinWords } from '../../model/text/words.ts';
import { shortestPathTo } from '../../report/terminal/screen.ts';
import { rerunCommandOf } from '../../run/evaluate/shell-commands.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { withFailingCase } from '../failing-case.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export const bisect = interruptible(async (hooks, file: string, flags: Flags) => {
  const settings = settingsOfOneCase(file, flags);
  const lines = await withFailingCase('bisect', settings, hooks, async (engine, job) =>
    describeBisection(await bisectCase(engine, job), job, settings),
  );
  say(lines.join('\n'));
  return 0;
});

function describeBisection(found: Bisection, job: RunnableJob, settings: Settings): string[] {
  const { pass, file, total, symptom, fullSymptom, sanitizerSymptom } = found;
  const withLimit = (limit: number): string =>
    `${rerunCommandOf(job, settings)} ${joinWords([`--cflags=${limitFlags(limit).join(' ')}`])}`;
  // The flag would limit every source alike, and --agree needs a second variant.
  const hasCommands =
    job.test.sources.files.filter(canBeCase).length === 1 && !job.test.expectation.mustAgree;
  return [
    `${job.key.case} on ${nameOfVariant(job)} first fails with this pass:`,
    `  pass:      ${pass.name}`,
    `  function:  ${pass.function ?? 'none; the pass runs on the whole file'}`,
    `  file:      ${shortestPathTo(file)}`,
    `  number:    ${pass.number} of ${total}, as ${limitFlags(pass.number).join(' ')} counts`,
    `  failure:   ${symptom}${symptom === fullSymptom ? '' : ` (with every pass: ${fullSymptom})`}`,
    ...(hasCommands
      ? [`  passes:    ${withLimit(pass.number - 1)}`, `  fails:     ${withLimit(pass.number)}`]
      : []),
    '',
    'This pass exposes the failure, and need not cause it. The fault may lie in a later stage of',
    'the compiler, in the emulator, or in the case itself, as undefined behaviour.',
    ...(sanitizerSymptom === undefined
      ? []
      : [`With --sanitize undefined at O0, the case gives: ${sanitizerSymptom}`]),
  ];
}
