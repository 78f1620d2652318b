import type { Program } from '../../build/build.ts';
import type { Settings } from '../../config/settings.ts';
import { inheritedValues, shownCommand } from '../../host/inherited.ts';
import type { Variant } from '../../model/variant.ts';
import type { Job, RunnableJob } from '../../sources/job.ts';

/** Returns shell commands that build and run the test by hand, from the root. */
export const commandsOf = (job: RunnableJob, program?: Program): string[] => [
  ...job.build.commands().map(shownCommand),
  ...job.source.runCommands(job, program),
];

/** A compiler's messages and a log of system calls repeat what the job's commands were given. */
export function withoutInheritedValues(
  { build, test }: RunnableJob,
  output: string,
  program?: Program,
): string {
  if (output === '') return output;
  const { args, env } = test.invocation;
  const given = [build.commands(), program?.args ?? [], args, env].flat(2);
  return inheritedValues().outputOf(given.join(' '), output);
}

export const variantFlagsOf = ({ tuple, opt, cc, cpu }: Variant): string[] => [
  '--tuple',
  tuple.name,
  '--opt',
  opt,
  ...(cc === undefined ? [] : ['--cc', cc]),
  ...(cpu === undefined ? [] : ['--cpu', cpu]),
];

export function rerunCommandOf(job: Job, settings: Settings): string {
  const { rerun } = settings;
  return shownCommand([
    ...rerun.command,
    'test',
    ...job.source.selectionOf(job),
    ...variantFlagsOf(job.variant),
    ...rerun.flags,
  ]);
}
