import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { argumentFor } from '../../host/files/paths.ts';
import { inheritedValues } from '../../host/inherited.ts';
import { BUILD_RESULT_ID } from '../../model/build-system.ts';
import { escapePattern } from '../../model/text/words.ts';
import type { Variant } from '../../model/variant.ts';
import { commandLineOf } from '../../platforms/start.ts';
import { launchOf, type Job, type RunnableJob } from '../../sources/job.ts';

const shown = (words: readonly string[]): string => inheritedValues().command(words);

/** Returns shell commands that build and run the test by hand, from the project root. */
export function commandsOf(job: RunnableJob, settings: Settings): string[] {
  const { env, stdinFile } = job.test.invocation;
  if (job.test.project)
    return [...job.build.commands().map(shown), ...projectCommandOf(job, settings)];
  const run = shown([
    'env',
    '-i',
    ...env.map((pair) => pair.join('=')),
    ...commandLineOf(launchOf(job, './program')),
  ]);
  const input =
    stdinFile === undefined ? '' : ` < ${shown([path.relative(settings.root, stdinFile)])}`;
  return [...job.build.commands().map(shown), run + input];
}

/** A compiler's messages and a log of system calls repeat what the job's commands were given. */
export function withoutInheritedValues({ build, test }: RunnableJob, output: string): string {
  if (output === '') return output;
  const { args, env } = test.invocation;
  return inheritedValues().outputOf([build.commands(), args, env].flat(2).join(' '), output);
}

function projectCommandOf({ test, variant }: RunnableJob, { rerun }: Settings): string[] {
  const { env, cwd, args } = test.invocation;
  const { program, unset = [] } = test.project ?? {};
  if (program === undefined || cwd === undefined) return [];
  const changes = [...unset.flatMap((name) => ['-u', name]), ...env.map((pair) => pair.join('='))];
  const exec = [...rerun.command, 'exec', '--tuple', variant.tuple.name, program, ...args];
  return [
    `(${shown(['cd', cwd])} && ${shown([...(changes.length > 0 ? ['env', ...changes] : []), ...exec])})`,
  ];
}

/** The words that select the job's test alone. */
function selectionOf({ test, rerunIds }: Job, { cwd, programs }: Settings): string[] {
  const filter = (id: string): string[] => ['--filter', `^${escapePattern(id)}$`];
  if (test.project) return test.id === BUILD_RESULT_ID ? [] : (rerunIds?.() ?? []).flatMap(filter);
  const file = argumentFor(cwd, test.file);
  const isElsewhere = test.isBundled && file !== test.id + path.extname(file);
  if (isElsewhere) return ['--bundled', ...filter(test.id)];
  const isShared = programs.some(({ files }) => files.includes(test.file));
  return [file, ...(isShared ? filter(test.id) : [])];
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
  return shown([
    ...rerun.command,
    'test',
    ...selectionOf(job, settings),
    ...variantFlagsOf(job.variant),
    ...rerun.flags,
  ]);
}
