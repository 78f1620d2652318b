import path from 'node:path';
import { commandLineOf } from '../../execute/start.ts';
import { argumentFor } from '../../host/files/paths.ts';
import type { Settings } from '../../model/settings.ts';
import { escapePattern, joinWords } from '../../model/text/words.ts';
import { launchOf, type Job, type RunnableJob } from '../../plan/job.ts';

/** Returns shell commands that build and run the test by hand, from the project root. */
export function commandsOf(job: RunnableJob, settings: Settings): string[] {
  const { env, stdinFile } = job.test.invocation;
  const run = joinWords([
    'env',
    '-i',
    ...env.map((pair) => pair.join('=')),
    ...commandLineOf(launchOf(job, './program')),
  ]);
  const input =
    stdinFile === undefined ? '' : ` < ${joinWords([path.relative(settings.root, stdinFile)])}`;
  return [...job.build.commands().map(joinWords), run + input];
}

export function rerunCommandOf({ test, variant }: Job, { cwd, rerun }: Settings): string {
  const { tuple, opt, cc, cpu } = variant;
  const file = argumentFor(cwd, test.file);
  const isElsewhere = test.isBundled && file !== test.id + path.extname(file);
  return joinWords([
    ...rerun.command,
    'test',
    ...(isElsewhere ? ['--bundled', '--filter', `^${escapePattern(test.id)}$`] : [file]),
    '--tuple',
    tuple.name,
    '--opt',
    opt,
    ...(cc === undefined ? [] : ['--cc', cc]),
    ...(cpu === undefined ? [] : ['--cpu', cpu]),
    ...rerun.flags,
  ]);
}
